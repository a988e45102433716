// Run: irscope record FILE -o S --preset bufferize; irscope report S --json
// Right: The allocation and the copy have runs "200". The loop compares without sign, so its i8 bound is 200.
func.func @f(%t: tensor<8xf32>, %x: f32, %k: index) -> f32 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c200 = arith.constant 200 : i8
  %r = scf.for unsigned %i = %c0 to %c200 step %c1 iter_args(%s = %x) -> f32 : i8 {
    %u = tensor.insert %s into %t[%k] : tensor<8xf32>
    %j = arith.index_castui %i : i8 to index
    %c8 = arith.constant 8 : index
    %m = arith.remui %j, %c8 : index
    %v = tensor.extract %u[%m] : tensor<8xf32>
    scf.yield %v : f32
  }
  return %r : f32
}
