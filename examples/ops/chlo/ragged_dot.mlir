// One row meets the first matrix, two meet the second, and the last none.
func.func @values(
    %a: tensor<4x2xf32> {example.value = dense<[[0.0, 0.0], [2.0, 4.0], [-4.0, -3.0], [3.0, 4.0]]> :
        tensor<4x2xf32>},
    %b: tensor<2x2x3xf32> {example.value = dense<[[[-2.0, -2.0, 3.0], [-1.0, -2.0, 3.0]], [[-2.0, -1.0, 1.0], [0.0,
        -4.0, -4.0]]]> : tensor<2x2x3xf32>},
    %c: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>})
    -> (tensor<4x3xf32> {example.value = dense<[[0.0, 0.0, 0.0], [-4.0, -18.0, -14.0], [8.0, 16.0, 8.0], [0.0, 0.0,
        0.0]]> : tensor<4x3xf32>}) {
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions =
      [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> :
      (tensor<4x2xf32>, tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// Each group of the summed dimension has its own result.
func.func @summed(
    %a: tensor<2x4xf32> {example.value = dense<[[3.0, 2.0, 3.0, 0.0], [3.0, -2.0, 0.0, 3.0]]> : tensor<2x4xf32>},
    %b: tensor<4x2xf32> {example.value = dense<[[-3.0, -2.0], [-3.0, 0.0], [4.0, -3.0], [-1.0, -1.0]]> :
        tensor<4x2xf32>},
    %c: tensor<2xi32> {example.value = dense<[1, 3]> : tensor<2xi32>})
    -> (tensor<2x2x2xf32> {example.value = dense<[[[-9.0, -6.0], [-9.0, -6.0]], [[6.0, -9.0], [3.0, -3.0]]]> :
        tensor<2x2x2xf32>}) {
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions =
      [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<2x4xf32>, tensor<4x2xf32>,
      tensor<2xi32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}
