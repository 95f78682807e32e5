func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.7470223, -0.5463025, 0.0, 0.9315965, -0.1425465]> : tensor<5xf32>}) {
  %0 = "ttnn.tan"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
