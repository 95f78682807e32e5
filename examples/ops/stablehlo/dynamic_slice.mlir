// Starts are clamped so that the slice fits.
func.func @values(
    %a: tensor<3x4xf32> {example.value = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0,
        12.0]]> : tensor<3x4xf32>},
    %b: tensor<i32> {example.value = dense<1> : tensor<i32>},
    %c: tensor<i32> {example.value = dense<9> : tensor<i32>})
    -> (tensor<2x2xf32> {example.value = dense<[[7.0, 8.0], [11.0, 12.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.dynamic_slice"(%a, %b, %c) <{slice_sizes = array<i64: 2, 2>}> : (tensor<3x4xf32>, tensor<i32>,
      tensor<i32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
