// Differences.
func.func @values(
    %x: tensor<2xf32> {example.value = dense<[5.0, 1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[2.0, 1.5]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[3.0, -0.5]> : tensor<2xf32>}) {
  %0 = "ttir.subtract"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Unsigned integers wrap below zero.
func.func @wraps(
    %x: tensor<1xui8> {example.value = dense<[1]> : tensor<1xui8>},
    %y: tensor<1xui8> {example.value = dense<[2]> : tensor<1xui8>})
    -> (tensor<1xui8> {example.value = dense<[255]> : tensor<1xui8>}) {
  %0 = "ttir.subtract"(%x, %y) : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>
  return %0 : tensor<1xui8>
}
