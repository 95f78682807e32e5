// The condition picks a side, and operands broadcast.
func.func @values(
    %x: tensor<3xi1> {example.value = dense<[true, false, true]> : tensor<3xi1>},
    %y: tensor<3xf32> {example.value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>},
    %z: tensor<1xf32> {example.value = dense<[-1.0]> : tensor<1xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, -1.0, 3.0]> : tensor<3xf32>}) {
  %0 = "ttir.where"(%x, %y, %z) : (tensor<3xi1>, tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
