func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[1.999593, 1.5205, 1.0, 0.2888444, 2.20905e-05]> : tensor<5xf32>}) {
  %0 = "ttnn.erfc"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
