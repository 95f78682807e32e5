// The tenths of the draws that lie below each mark.
func.func @bytes(
    %a: tensor<2xui64> {example.value = dense<[7, 0]> : tensor<2xui64>})
    -> (tensor<3xf32> {example.value = dense<[2.0, 5.0, 9.0]> : tensor<3xf32>}) {
  %state, %drawn = stablehlo.rng_bit_generator %a, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>,
      tensor<4096xui8>)
  %x = stablehlo.convert %drawn : (tensor<4096xui8>) -> tensor<4096xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %marks = stablehlo.constant dense<[51.0, 128.0, 230.0]> : tensor<3xf32>
  %left = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<4096xf32>) -> tensor<3x4096xf32>
  %right = stablehlo.broadcast_in_dim %marks, dims = [0] : (tensor<3xf32>) -> tensor<3x4096xf32>
  %below = stablehlo.compare LT, %left, %right : (tensor<3x4096xf32>, tensor<3x4096xf32>) -> tensor<3x4096xi1>
  %ones = stablehlo.convert %below : (tensor<3x4096xi1>) -> tensor<3x4096xf32>
  %counts = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<3x4096xf32>,
      tensor<f32>) -> tensor<3xf32>
  %tenth = stablehlo.constant dense<409.6> : tensor<3xf32>
  %tenths = stablehlo.divide %counts, %tenth : tensor<3xf32>
  %0 = stablehlo.round_nearest_even %tenths : tensor<3xf32>
  return %0 : tensor<3xf32>
}
