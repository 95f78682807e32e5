// The bounds are operands, and a negative one counts from the end.
func.func @strided(
    %x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>},
    %y: tensor<2xi32> {example.value = dense<[-1, 0]> : tensor<2xi32>},
    %z: tensor<2xi32> {example.value = dense<[2, 3]> : tensor<2xi32>})
    -> (tensor<1x2xi32> {example.value = dense<[[4, 6]]> : tensor<1x2xi32>}) {
  %0 = "ttir.slice_dynamic"(%x, %y, %z) <{step = [1 : i32, 2 : i32]}>
      : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

// Positions past the end read the last element.
func.func @out_of_range(
    %x: tensor<4xi32> {example.value = dense<[1, 2, 3, 4]> : tensor<4xi32>},
    %y: tensor<1xi32> {example.value = dense<[2]> : tensor<1xi32>},
    %z: tensor<1xi32> {example.value = dense<[5]> : tensor<1xi32>})
    -> (tensor<3xi32> {example.value = dense<[3, 4, 4]> : tensor<3xi32>}) {
  %0 = "ttir.slice_dynamic"(%x, %y, %z) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
