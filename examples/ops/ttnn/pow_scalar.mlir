func.func @whole(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-15.625, -0.125, 0.0, 0.421875, 27.0]> : tensor<5xf32>}) {
  %0 = "ttnn.pow_scalar"(%x) <{rhs = 3 : i32}> : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @fractional(
    %x: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.125, 0.3535534, 1.0, 2.828427, 27.0]> : tensor<5xf32>}) {
  %0 = "ttnn.pow_scalar"(%x) <{rhs = 1.5 : f32}> : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
