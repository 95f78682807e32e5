func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-0.99, -0.5, 0.0, 0.001, 0.75]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[3.0000532, 2.0943952, 1.5707964, 1.5697963, 0.7227343]> :
        tensor<5xf32>}) {
  %0 = "chlo.acos"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
