// The gaps are filled first, and then a negative amount cuts.
func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<f32> {example.value = dense<-1.0> : tensor<f32>})
    -> (tensor<3x6xf32> {example.value = dense<[[-1.0, -1.0, -1.0, -1.0, -1.0, -1.0], [-1.0, 2.0, -1.0, 3.0, -1.0,
        -1.0], [-1.0, 5.0, -1.0, 6.0, -1.0, -1.0]]> : tensor<3x6xf32>}) {
  %0 = "stablehlo.pad"(%a, %b) <{edge_padding_low = array<i64: 1, -1>, edge_padding_high = array<i64: 0, 2>,
      interior_padding = array<i64: 0, 1>}> : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}
