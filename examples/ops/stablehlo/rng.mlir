// The tenths of the draws that lie below each mark.
func.func @uniform(
    %a: tensor<f32> {example.value = dense<2.0> : tensor<f32>},
    %b: tensor<f32> {example.value = dense<4.0> : tensor<f32>})
    -> (tensor<4xf32> {example.value = dense<[0.0, 3.0, 5.0, 10.0]> : tensor<4xf32>}) {
  %shape = stablehlo.constant dense<4096> : tensor<1xi64>
  %drawn = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) ->
      tensor<4096xf32>
  %x = stablehlo.convert %drawn : (tensor<4096xf32>) -> tensor<4096xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %marks = stablehlo.constant dense<[2.0, 2.6, 3.0, 4.0]> : tensor<4xf32>
  %left = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<4096xf32>) -> tensor<4x4096xf32>
  %right = stablehlo.broadcast_in_dim %marks, dims = [0] : (tensor<4xf32>) -> tensor<4x4096xf32>
  %below = stablehlo.compare LT, %left, %right : (tensor<4x4096xf32>, tensor<4x4096xf32>) -> tensor<4x4096xi1>
  %ones = stablehlo.convert %below : (tensor<4x4096xi1>) -> tensor<4x4096xf32>
  %counts = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4096xf32>,
      tensor<f32>) -> tensor<4xf32>
  %tenth = stablehlo.constant dense<409.6> : tensor<4xf32>
  %tenths = stablehlo.divide %counts, %tenth : tensor<4xf32>
  %0 = stablehlo.round_nearest_even %tenths : tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @integers(
    %a: tensor<i32> {example.value = dense<-5> : tensor<i32>},
    %b: tensor<i32> {example.value = dense<5> : tensor<i32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 3.0, 10.0]> : tensor<3xf32>}) {
  %shape = stablehlo.constant dense<4096> : tensor<1xi64>
  %drawn = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<1xi64>) ->
      tensor<4096xi32>
  %x = stablehlo.convert %drawn : (tensor<4096xi32>) -> tensor<4096xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %marks = stablehlo.constant dense<[-5.0, -2.0, 5.0]> : tensor<3xf32>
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

func.func @normal(
    %a: tensor<f32> {example.value = dense<1.0> : tensor<f32>},
    %b: tensor<f32> {example.value = dense<2.0> : tensor<f32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, 5.0, 8.0]> : tensor<3xf32>}) {
  %shape = stablehlo.constant dense<4096> : tensor<1xi64>
  %drawn = stablehlo.rng %a, %b, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) ->
      tensor<4096xf32>
  %x = stablehlo.convert %drawn : (tensor<4096xf32>) -> tensor<4096xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %marks = stablehlo.constant dense<[-1.5631031, 1.0, 2.6832426]> : tensor<3xf32>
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
