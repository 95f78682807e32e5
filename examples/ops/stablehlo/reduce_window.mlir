func.func @max_pool(
    %a: tensor<3x4xf32> {example.value = dense<[[2.0, 3.0, 0.0, -3.0], [-3.0, -1.0, 2.0, -2.0], [-4.0, 2.0, 2.0,
        -3.0]]> : tensor<3x4xf32>},
    %b: tensor<f32> {example.value = dense<0xFF800000> : tensor<f32>})
    -> (tensor<2x2xf32> {example.value = dense<[[3.0, 2.0], [2.0, 2.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>,
      padding = dense<[[0, 1], [0, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.maximum %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<3x4xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @dilated(
    %a: tensor<3xf32> {example.value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>},
    %b: tensor<f32> {example.value = dense<0.0> : tensor<f32>})
    -> (tensor<4xf32> {example.value = dense<[3.0, 0.0, 5.0, 0.0]> : tensor<4xf32>}) {
  %0 = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>, base_dilations = array<i64: 2>,
      window_dilations = array<i64: 2>, padding = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// A running sum.
func.func @cumsum(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.0, 3.0, 6.0], [4.0, 9.0, 15.0]]> : tensor<2x3xf32>}) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%a, %zero) <{window_dimensions = array<i64: 1, 3>, padding = dense<[[0, 0], [2,
      0]]> : tensor<2x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// A running total by any region, from the end.
func.func @running_xor(
    %a: tensor<5xi32> {example.value = dense<[1, 2, 4, 8, 3]> : tensor<5xi32>},
    %b: tensor<i32> {example.value = dense<0> : tensor<i32>})
    -> (tensor<5xi32> {example.value = dense<[12, 13, 15, 11, 3]> : tensor<5xi32>}) {
  %0 = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 5>, padding = dense<[[0, 4]]> :
      tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.xor %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<5xi32>, tensor<i32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}
