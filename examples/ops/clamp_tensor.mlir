// Where the bounds cross, the upper one wins.
func.func @values(
    %x: tensor<4xf32> {example.value = dense<[-5.0, 0.5, 5.0, 0.0]> : tensor<4xf32>},
    %y: tensor<4xf32> {example.value = dense<[0.0, 0.0, 0.0, 3.0]> : tensor<4xf32>},
    %z: tensor<1xf32> {example.value = dense<[2.0]> : tensor<1xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.0, 0.5, 2.0, 2.0]> : tensor<4xf32>}) {
  %0 = "ttir.clamp_tensor"(%x, %y, %z) : (tensor<4xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
