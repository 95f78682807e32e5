func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xsi32> {example.value = dense<[-1071644672, -1090519040, 0, 1061158912, 1077936128]> :
        tensor<5xsi32>}) {
  %0 = "ttnn.bitcast_convert"(%x) : (tensor<5xf32>) -> tensor<5xsi32>
  return %0 : tensor<5xsi32>
}
