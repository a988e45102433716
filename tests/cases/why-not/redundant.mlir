// Ops that cse does not merge, and that loop-invariant-code-motion does not move.
func.func @twice(%m: memref<4xf32>, %i: index, %x: f32, %y: f32, %c: i1) -> (f32, f32, f32, f32, f32, memref<4xf32>, memref<4xf32>) {
  %first = memref.load %m[%i] : memref<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %second = memref.load %m[%i] : memref<4xf32>
  %exact = arith.mulf %x, %y : f32
  %fast = arith.mulf %x, %y fastmath<fast> : f32
  %either = scf.if %c -> f32 {
    %then = math.exp %x : f32
    scf.yield %then : f32
  } else {
    %else = math.exp %x : f32
    scf.yield %else : f32
  }
  %one = memref.alloc() : memref<4xf32>
  %another = memref.alloc() : memref<4xf32>
  return %first, %second, %exact, %fast, %either, %one, %another : f32, f32, f32, f32, f32, memref<4xf32>, memref<4xf32>
}

func.func @invariant(%m: memref<?xindex>, %from: index, %n: index, %d: index) {
  scf.for %k = %from to %n step %d {
    %quotient = arith.divui %n, %d : index
    %moved = arith.addi %n, %d : index
    %sum = arith.addi %quotient, %moved : index
    memref.store %sum, %m[%k] : memref<?xindex>
  }
  return
}

func.func @commuted(%a: i32, %b: i32) -> (i32, i32) {
  %flagged = arith.muli %a, %b overflow<nsw> : i32
  %swapped = arith.muli %b, %a : i32
  return %flagged, %swapped : i32, i32
}
