// A region may call, branch, and use a constant from outside.
func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-5.0, -3.0, 0.0, 1.5, -1.5]> : tensor<5xf32>}) {
  %two = stablehlo.constant dense<2.0> : tensor<f32>
  %0 = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %less = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %r = "stablehlo.if"(%less) ({
      %product = func.call @times(%x, %two) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %product : tensor<f32>
    }, {
      stablehlo.return %y : tensor<f32>
    }) : (tensor<i1>) -> tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func private @times(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.multiply %x, %y : tensor<f32>
  return %0 : tensor<f32>
}
