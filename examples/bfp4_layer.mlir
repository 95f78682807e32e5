// A gated layer whose two large weights a chip keeps as block floats of four bits.
func.func @layer(
    %x: tensor<32x128xbf16> {ttir.name = "x"},
    %gate: tensor<128x256xbf16> {ttcore.weight_dtype = "bfp_bf4", ttir.name = "gate.weight"},
    %up: tensor<128x256xbf16> {ttcore.weight_dtype = "bfp_bf4", ttir.name = "up.weight"},
    %down: tensor<256x128xbf16> {ttir.name = "down.weight"}) -> tensor<32x128xbf16> {
  %0 = "ttir.matmul"(%x, %gate) : (tensor<32x128xbf16>, tensor<128x256xbf16>) -> tensor<32x256xbf16> loc("gate")
  %1 = "ttir.silu"(%0) : (tensor<32x256xbf16>) -> tensor<32x256xbf16> loc("activation")
  %2 = "ttir.matmul"(%x, %up) : (tensor<32x128xbf16>, tensor<128x256xbf16>) -> tensor<32x256xbf16> loc("up")
  %3 = "ttir.multiply"(%1, %2) : (tensor<32x256xbf16>, tensor<32x256xbf16>) -> tensor<32x256xbf16> loc("gated")
  %4 = "ttir.matmul"(%3, %down) : (tensor<32x256xbf16>, tensor<256x128xbf16>) -> tensor<32x128xbf16> loc("down")
  %5 = "ttir.add"(%x, %4) : (tensor<32x128xbf16>, tensor<32x128xbf16>) -> tensor<32x128xbf16> loc("residual")
  return %5 : tensor<32x128xbf16>
}
