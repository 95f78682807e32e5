func.func @values(
    %x: tensor<3xsi32> {example.value = dense<[0, 5, -8]> : tensor<3xsi32>})
    -> (tensor<3xsi32> {example.value = dense<[-1, -6, 7]> : tensor<3xsi32>}) {
  %0 = "ttnn.bitwise_not"(%x) : (tensor<3xsi32>) -> tensor<3xsi32>
  return %0 : tensor<3xsi32>
}
