func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.07585818, 0.3775407, 0.5, 0.6791787, 0.9525741]> : tensor<5xf32>}) {
  %0 = "ttnn.sigmoid"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
