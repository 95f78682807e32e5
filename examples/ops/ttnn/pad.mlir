func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>})
    -> (tensor<3x5xf32> {example.value = dense<[[9.0, 9.0, 9.0, 9.0, 9.0], [1.5, -1.25, -2.0, 9.0, 9.0], [-0.75, -1.0,
        1.5, 9.0, 9.0]]> : tensor<3x5xf32>}) {
  %0 = "ttnn.pad"(%x) <{padding = array<i32: 1, 0, 0, 2>, value = 9.0 : f32, use_multicore = true}> :
      (tensor<2x3xf32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}
