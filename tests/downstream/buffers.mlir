!whole = memref<16xf32>
!half = memref<8xf32>
func.func @tidy(%from: !half) {
  %a = "toy.new"() : () -> !whole
  %part = "toy.window"(%a) : (!whole) -> !half
  "toy.move"(%from, %part) : (!half, !half) -> ()
  "toy.drop"(%part) : (!half) -> ()
  return
}
func.func @threads(%from: !whole) {
  "toy.spread"() ({
    %own = "toy.new"() : () -> !whole
    "toy.move"(%from, %own) : (!whole, !whole) -> ()
  }) {threads = 4} : () -> ()
  return
}
