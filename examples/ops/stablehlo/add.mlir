func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.5, -3.5, 0.5, 4.75, 1.5]> : tensor<5xf32>}) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// Booleans add as `or`.
func.func @booleans(
    %a: tensor<4xi1> {example.value = dense<[false, false, true, true]> : tensor<4xi1>},
    %b: tensor<4xi1> {example.value = dense<[false, true, false, true]> : tensor<4xi1>})
    -> (tensor<4xi1> {example.value = dense<[false, true, true, true]> : tensor<4xi1>}) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

func.func @wraps(
    %a: tensor<2xi8> {example.value = dense<[100, -100]> : tensor<2xi8>},
    %b: tensor<2xi8> {example.value = dense<[100, -100]> : tensor<2xi8>})
    -> (tensor<2xi8> {example.value = dense<[-56, 56]> : tensor<2xi8>}) {
  %0 = "stablehlo.add"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @quantized(
    %a: tensor<4x!quant.uniform<i8:f32, 0.5:3>>,
    %b: tensor<4x!quant.uniform<i8:f32, 0.5:3>>)
    -> (tensor<4x!quant.uniform<i8:f32, 0.5:3>>)
    attributes {example.error = "quantized types"} {
  %0 = "stablehlo.add"(%a, %b) : (tensor<4x!quant.uniform<i8:f32, 0.5:3>>, tensor<4x!quant.uniform<i8:f32, 0.5:3>>)
      -> tensor<4x!quant.uniform<i8:f32, 0.5:3>>
  return %0 : tensor<4x!quant.uniform<i8:f32, 0.5:3>>
}
