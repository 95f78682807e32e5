func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-0.99, -0.5, 0.0, 0.001, 0.75]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.4292569, -0.5235988, 0.0, 0.0010000002, 0.8480621]> :
        tensor<5xf32>}) {
  %0 = "chlo.asin"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
