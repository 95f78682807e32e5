func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>})
    -> (tensor<1x2xf32> {example.value = dense<[[-0.75, 1.5]]> : tensor<1x2xf32>}) {
  %0 = "ttnn.slice_static"(%x) <{begins = [1 : i32, 0 : i32], ends = [2 : i32, 3 : i32], step = [1 : i32, 2 : i32]}> :
      (tensor<2x3xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
