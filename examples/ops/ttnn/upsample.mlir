func.func @values(
    %x: tensor<1x2x2x1xf32> {example.value = dense<[[[[3.0], [-2.0]], [[-1.0], [3.0]]]]> : tensor<1x2x2x1xf32>})
    -> (tensor<1x4x4x1xf32> {example.value = dense<[[[[3.0], [1.75], [-0.75], [-2.0]], [[2.0], [1.3125], [-0.0625],
        [-0.75]], [[0.0], [0.4375], [1.3125], [1.75]], [[-1.0], [0.0], [2.0], [3.0]]]]> : tensor<1x4x4x1xf32>}) {
  %0 = "ttnn.upsample"(%x) <{scale_factor = 2 : si32, mode = "bilinear"}> : (tensor<1x2x2x1xf32>) ->
      tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}
