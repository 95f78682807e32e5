// A layer with three weights. The adapter's is scaled down, so it matters little.
!x = tensor<32x64xbf16>
!w = tensor<64x64xbf16>
func.func @main(
    %x: !x {ttir.name = "x"},
    %up: !w {ttir.name = "up.weight"},
    %adapter: !w {ttir.name = "adapter.weight"},
    %down: !w {ttir.name = "down.weight"}) -> !x {
  %0 = "ttir.matmul"(%x, %up) : (!x, !w) -> !x loc("up")
  %1 = "ttir.matmul"(%x, %adapter) : (!x, !w) -> !x loc("adapter")
  %2 = "ttir.constant"() <{value = dense<0.0625> : !x}> : () -> !x loc("scale")
  %3 = "ttir.multiply"(%1, %2) : (!x, !x) -> !x loc("scaled")
  %4 = "ttir.add"(%0, %3) : (!x, !x) -> !x loc("adapted")
  %5 = "ttir.gelu"(%4) : (!x) -> !x loc("activation")
  %6 = "ttir.matmul"(%5, %down) : (!x, !w) -> !x loc("down")
  return %6 : !x
}
