func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-7.5, -1.5, 0.0, 2.25, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.0, 0.0, 0.0, 2.25, 6.0]> : tensor<5xf32>}) {
  %0 = "ttnn.relu6"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
