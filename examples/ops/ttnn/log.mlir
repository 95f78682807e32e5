func.func @values(
    %x: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.386294, -0.6931472, 0.0, 0.6931472, 2.197225]> : tensor<5xf32>}) {
  %0 = "ttnn.log"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
