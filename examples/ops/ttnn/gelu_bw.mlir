func.func @exact(
    %gradient: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>},
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.07522217, -0.3975146, 0.25, 0.7494193, -1.264932]> : tensor<5xf32>}) {
  %0 = "ttnn.gelu_bw"(%gradient, %x) <{approximate = "none"}> : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @by_tanh(
    %gradient: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>},
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.07590315, -0.3978903, 0.25, 0.7492037, -1.26448]> : tensor<5xf32>}) {
  %0 = "ttnn.gelu_bw"(%gradient, %x) <{approximate = "tanh"}> : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
