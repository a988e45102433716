// In each function, something else keeps affine-loop-fusion from making one loop of two.
func.func @not_affine(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %j = 0 to 8 {
    %plain = memref.load %a[%j] : memref<8xf32>
    affine.store %plain, %b[%j] : memref<8xf32>
  }
  return
}

func.func @unrelated(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %j = 0 to 8 {
    %other = affine.load %b[%j] : memref<8xf32>
    affine.store %other, %c[%j] : memref<8xf32>
  }
  return
}

func.func private @change(memref<8xf32>, memref<8xf32>)
func.func @call_between(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  func.call @change(%a, %b) : (memref<8xf32>, memref<8xf32>) -> ()
  affine.for %j = 0 to 8 {
    %changed = affine.load %a[%j] : memref<8xf32>
    affine.store %changed, %b[%j] : memref<8xf32>
  }
  return
}

func.func @argument(%grid: memref<4x8xf32>, %b: memref<8xf32>, %x: f32) {
  affine.for %r = 0 to 4 {
    affine.for %c = 0 to 8 {
      affine.store %x, %grid[%r, %c] : memref<4x8xf32>
    }
  }
  affine.for %j = 0 to 8 {
    %of_argument = affine.load %grid[1, %j] : memref<4x8xf32>
    affine.store %of_argument, %b[%j] : memref<8xf32>
  }
  return
}

func.func @reversed(%a: memref<9xf32>, %b: memref<9xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %b[%i] : memref<9xf32>
    affine.store %v, %a[%i] : memref<9xf32>
  }
  affine.for %j = 0 to 8 {
    %early = affine.load %a[%j] : memref<9xf32>
    affine.store %early, %a[%j + 1] : memref<9xf32>
  }
  return
}

func.func @recurrence(%a: memref<9xf32>) {
  affine.for %i = 0 to 8 {
    %previous = affine.load %a[%i] : memref<9xf32>
    affine.store %previous, %a[%i + 1] : memref<9xf32>
  }
  return
}

func.func @symbolic(%a: memref<?xf32>, %b: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  affine.for %j = 0 to %n {
    %unbounded = affine.load %a[%j] : memref<?xf32>
    affine.store %unbounded, %b[%j] : memref<?xf32>
  }
  return
}
