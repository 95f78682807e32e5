func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xi32> {example.value = dense<[-1071644672, -1090519040, 0, 1061158912, 1077936128]> : tensor<5xi32>}) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<5xf32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// The lowest part comes first.
func.func @narrower(
    %a: tensor<2xi32> {example.value = dense<[16909060, -2]> : tensor<2xi32>})
    -> (tensor<2x4xui8> {example.value = dense<[[4, 3, 2, 1], [254, 255, 255, 255]]> : tensor<2x4xui8>}) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<2xi32>) -> tensor<2x4xui8>
  return %0 : tensor<2x4xui8>
}

func.func @wider(
    %a: tensor<2x2xui16> {example.value = dense<[[0, 16256], [0, 49152]]> : tensor<2x2xui16>})
    -> (tensor<2xf32> {example.value = dense<[1.0, -2.0]> : tensor<2xf32>}) {
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<2x2xui16>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
