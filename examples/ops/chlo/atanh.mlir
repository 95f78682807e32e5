func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-0.99, -0.5, 0.0, 0.001, 0.75]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-2.646653, -0.54930615, 0.0, 0.0010000004, 0.97295505]> :
        tensor<5xf32>}) {
  %0 = "chlo.atanh"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
