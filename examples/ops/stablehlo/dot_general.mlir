func.func @values(
    %a: tensor<3x2x2xf32> {example.value = dense<[[[4.0, -3.0], [0.0, -2.0]], [[-4.0, 2.0], [-4.0, -2.0]], [[0.0,
        0.0], [-3.0, 4.0]]]> : tensor<3x2x2xf32>},
    %b: tensor<2x3x2xf32> {example.value = dense<[[[2.0, 4.0], [-4.0, 2.0], [-2.0, 0.0]], [[4.0, -2.0], [2.0, -3.0],
        [-2.0, 4.0]]]> : tensor<2x3x2xf32>})
    -> (tensor<2x2x2xf32> {example.value = dense<[[[24.0, 8.0], [-14.0, -8.0]], [[-2.0, 0.0], [-20.0, 26.0]]]> :
        tensor<2x2x2xf32>}) {
  %0 = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [1],
      rhs_batching_dimensions = [0], lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}> :
      (tensor<3x2x2xf32>, tensor<2x3x2xf32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

// Sums have the width of the result.
func.func @widening(
    %a: tensor<1x2xi8> {example.value = dense<[[100, 100]]> : tensor<1x2xi8>},
    %b: tensor<2x1xi8> {example.value = dense<[[100], [100]]> : tensor<2x1xi8>})
    -> (tensor<1x1xi32> {example.value = dense<[[20000]]> : tensor<1x1xi32>}) {
  %0 = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1],
      rhs_contracting_dimensions = [0]>}> : (tensor<1x2xi8>, tensor<2x1xi8>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
