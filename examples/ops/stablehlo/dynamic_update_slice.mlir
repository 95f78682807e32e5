// Starts are clamped so that the update fits.
func.func @values(
    %a: tensor<3x4xf32> {example.value = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0,
        12.0]]> : tensor<3x4xf32>},
    %b: tensor<2x2xf32> {example.value = dense<[[-1.0, -2.0], [-3.0, -4.0]]> : tensor<2x2xf32>},
    %c: tensor<i32> {example.value = dense<-1> : tensor<i32>},
    %d: tensor<i32> {example.value = dense<3> : tensor<i32>})
    -> (tensor<3x4xf32> {example.value = dense<[[1.0, 2.0, -1.0, -2.0], [5.0, 6.0, -3.0, -4.0], [9.0, 10.0, 11.0,
        12.0]]> : tensor<3x4xf32>}) {
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c, %d) : (tensor<3x4xf32>, tensor<2x2xf32>, tensor<i32>,
      tensor<i32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
