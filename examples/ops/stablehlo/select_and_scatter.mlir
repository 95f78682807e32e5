// The first largest of each window gets its share; padding is never chosen.
func.func @first(
    %a: tensor<5xf32> {example.value = dense<[0xFF800000, 0xFF800000, 7.0, 7.0, 2.0]> : tensor<5xf32>},
    %b: tensor<4xf32> {example.value = dense<[1.0, 10.0, 100.0, 1000.0]> : tensor<4xf32>},
    %c: tensor<f32> {example.value = dense<0.0> : tensor<f32>})
    -> (tensor<5xf32> {example.value = dense<[1.0, 0.0, 1110.0, 0.0, 0.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 3>, window_strides = array<i64:
      1>, padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<5xf32>, tensor<4xf32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// The last largest.
func.func @last(
    %a: tensor<5xf32> {example.value = dense<[0xFF800000, 0xFF800000, 7.0, 7.0, 2.0]> : tensor<5xf32>},
    %b: tensor<4xf32> {example.value = dense<[1.0, 10.0, 100.0, 1000.0]> : tensor<4xf32>},
    %c: tensor<f32> {example.value = dense<0.0> : tensor<f32>})
    -> (tensor<5xf32> {example.value = dense<[0.0, 1.0, 10.0, 1100.0, 0.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 3>, window_strides = array<i64:
      1>, padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<5xf32>, tensor<4xf32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
