// An update out of range is dropped.
func.func @replace(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<3xi32> {example.value = dense<[2, 5, 0]> : tensor<3xi32>},
    %c: tensor<3x2xf32> {example.value = dense<[[-1.0, -2.0], [-3.0, -4.0], [-5.0, -6.0]]> : tensor<3x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[-5.0, -6.0], [3.0, 4.0], [-1.0, -2.0]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %y : tensor<f32>
  }) : (tensor<3x2xf32>, tensor<3xi32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

func.func @add(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<3xi32> {example.value = dense<[2, 0, 2]> : tensor<3xi32>},
    %c: tensor<3x2xf32> {example.value = dense<[[10.0, 20.0], [30.0, 40.0], [50.0, 60.0]]> : tensor<3x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[31.0, 42.0], [3.0, 4.0], [65.0, 86.0]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<3x2xf32>, tensor<3xi32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// Any region sees the updates of one place one after another.
func.func @subtract(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<5xi32> {example.value = dense<[2, 0, 2, -1, 2]> : tensor<5xi32>},
    %c: tensor<5x2xf32> {example.value = dense<[[10.0, 20.0], [30.0, 40.0], [50.0, 60.0], [70.0, 80.0], [90.0,
        100.0]]> : tensor<5x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[-29.0, -38.0], [3.0, 4.0], [-145.0, -174.0]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.subtract %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<3x2xf32>, tensor<5xi32>, tensor<5x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
