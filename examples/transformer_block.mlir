// A transformer block in bf16: 32 tokens of width 64, and 2 heads.
func.func @block(
    %x: tensor<32x64xbf16> {ttir.name = "x"},
    %attention_norm: tensor<64xbf16> {ttir.name = "attention_norm"},
    %wq: tensor<64x64xbf16> {ttir.name = "wq"},
    %wk: tensor<64x64xbf16> {ttir.name = "wk"},
    %wv: tensor<64x64xbf16> {ttir.name = "wv"},
    %wo: tensor<64x64xbf16> {ttir.name = "wo"},
    %mlp_norm: tensor<64xbf16> {ttir.name = "mlp_norm"},
    %w_gate: tensor<64x128xbf16> {ttir.name = "w_gate"},
    %w_up: tensor<64x128xbf16> {ttir.name = "w_up"},
    %w_down: tensor<128x64xbf16> {ttir.name = "w_down"}
) -> tensor<32x64xbf16> {
  // Attention.
  %0 = "ttir.rms_norm"(%x, %attention_norm) <{normalized_shape = array<i64: 64>, epsilon = 1.0e-5 : f32, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<32x64xbf16>, tensor<64xbf16>) -> tensor<32x64xbf16> loc("attention.norm")
  %1 = "ttir.matmul"(%0, %wq) : (tensor<32x64xbf16>, tensor<64x64xbf16>) -> tensor<32x64xbf16> loc("attention.q")
  %2 = "ttir.reshape"(%1) <{shape = [32 : i32, 2 : i32, 32 : i32]}> : (tensor<32x64xbf16>) -> tensor<32x2x32xbf16> loc("attention.q.split")
  %3 = "ttir.permute"(%2) <{permutation = array<i64: 1, 0, 2>}> : (tensor<32x2x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.q.heads")
  %4 = "ttir.matmul"(%0, %wk) : (tensor<32x64xbf16>, tensor<64x64xbf16>) -> tensor<32x64xbf16> loc("attention.k")
  %5 = "ttir.reshape"(%4) <{shape = [32 : i32, 2 : i32, 32 : i32]}> : (tensor<32x64xbf16>) -> tensor<32x2x32xbf16> loc("attention.k.split")
  %6 = "ttir.permute"(%5) <{permutation = array<i64: 1, 2, 0>}> : (tensor<32x2x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.k.heads")
  %7 = "ttir.matmul"(%0, %wv) : (tensor<32x64xbf16>, tensor<64x64xbf16>) -> tensor<32x64xbf16> loc("attention.v")
  %8 = "ttir.reshape"(%7) <{shape = [32 : i32, 2 : i32, 32 : i32]}> : (tensor<32x64xbf16>) -> tensor<32x2x32xbf16> loc("attention.v.split")
  %9 = "ttir.permute"(%8) <{permutation = array<i64: 1, 0, 2>}> : (tensor<32x2x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.v.heads")
  %10 = "ttir.matmul"(%3, %6) : (tensor<2x32x32xbf16>, tensor<2x32x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.scores")
  %11 = "ttir.full"() <{fill_value = 0.17677669 : f32, shape = array<i32: 1, 1, 1>}> : () -> tensor<1x1x1xbf16> loc("attention.scale")
  %12 = "ttir.multiply"(%10, %11) : (tensor<2x32x32xbf16>, tensor<1x1x1xbf16>) -> tensor<2x32x32xbf16> loc("attention.scaled")
  %13 = "ttir.softmax"(%12) <{dimension = -1 : si32}> : (tensor<2x32x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.softmax")
  %14 = "ttir.matmul"(%13, %9) : (tensor<2x32x32xbf16>, tensor<2x32x32xbf16>) -> tensor<2x32x32xbf16> loc("attention.mix")
  %15 = "ttir.permute"(%14) <{permutation = array<i64: 1, 0, 2>}> : (tensor<2x32x32xbf16>) -> tensor<32x2x32xbf16> loc("attention.tokens")
  %16 = "ttir.reshape"(%15) <{shape = [32 : i32, 64 : i32]}> : (tensor<32x2x32xbf16>) -> tensor<32x64xbf16> loc("attention.merge")
  %17 = "ttir.matmul"(%16, %wo) : (tensor<32x64xbf16>, tensor<64x64xbf16>) -> tensor<32x64xbf16> loc("attention.out")
  %18 = "ttir.add"(%x, %17) : (tensor<32x64xbf16>, tensor<32x64xbf16>) -> tensor<32x64xbf16> loc("attention.residual")

  // The gated feed-forward network.
  %19 = "ttir.rms_norm"(%18, %mlp_norm) <{normalized_shape = array<i64: 64>, epsilon = 1.0e-5 : f32, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<32x64xbf16>, tensor<64xbf16>) -> tensor<32x64xbf16> loc("mlp.norm")
  %20 = "ttir.matmul"(%19, %w_gate) : (tensor<32x64xbf16>, tensor<64x128xbf16>) -> tensor<32x128xbf16> loc("mlp.gate")
  %21 = "ttir.silu"(%20) : (tensor<32x128xbf16>) -> tensor<32x128xbf16> loc("mlp.activation")
  %22 = "ttir.matmul"(%19, %w_up) : (tensor<32x64xbf16>, tensor<64x128xbf16>) -> tensor<32x128xbf16> loc("mlp.up")
  %23 = "ttir.multiply"(%21, %22) : (tensor<32x128xbf16>, tensor<32x128xbf16>) -> tensor<32x128xbf16> loc("mlp.gated")
  %24 = "ttir.matmul"(%23, %w_down) : (tensor<32x128xbf16>, tensor<128x64xbf16>) -> tensor<32x64xbf16> loc("mlp.down")
  %25 = "ttir.add"(%18, %24) : (tensor<32x64xbf16>, tensor<32x64xbf16>) -> tensor<32x64xbf16> loc("mlp.residual")
  return %25 : tensor<32x64xbf16>
}
