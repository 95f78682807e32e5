// A two-layer network as a framework emits it: whole tensors, and how they lie on two devices.
module @mlp {
  sdy.mesh @mesh = <["data"=1, "model"=2]>
  func.func public @main(
      %x: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>},
      %up: tensor<16x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>},
      %down: tensor<32x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}
  ) -> tensor<8x16xf32> {
    %0 = stablehlo.dot_general %x, %up, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32> loc("up")
    %1 = stablehlo.tanh %0 : tensor<8x32xf32> loc("activation")
    %2 = stablehlo.dot_general %1, %down, contracting_dims = [1] x [0] : (tensor<8x32xf32>, tensor<32x16xf32>) -> tensor<8x16xf32> loc("down")
    return %2 : tensor<8x16xf32>
  }
}
