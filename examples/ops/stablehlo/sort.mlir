func.func @descending(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, -1.0], [0.0, -4.0], [1.0, -2.0]]> : tensor<3x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[1.0, -1.0], [1.0, -2.0], [0.0, -4.0]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.sort"(%a) <{dimension = 0 : i64}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// Ties keep their order, -0 comes before 0, and NaN is last.
func.func @total(
    %a: tensor<5xf32> {example.value = dense<[2.0, 0x7FC00000, 0.0, 2.0, -0.0]> : tensor<5xf32>},
    %b: tensor<5xi32> {example.value = dense<[0, 1, 2, 3, 4]> : tensor<5xi32>})
    -> (tensor<5xf32> {example.value = dense<[-0.0, 0.0, 2.0, 2.0, 0x7FC00000]> : tensor<5xf32>},
        tensor<5xi32> {example.value = dense<[4, 2, 0, 3, 1]> : tensor<5xi32>}) {
  %0:2 = "stablehlo.sort"(%a, %b) <{is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %r = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<5xf32>, tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>)
  return %0#0, %0#1 : tensor<5xf32>, tensor<5xi32>
}

// The second key descends.
func.func @two_keys(
    %a: tensor<5xf32> {example.value = dense<[2.0, 1.0, 2.0, 1.0, 0.0]> : tensor<5xf32>},
    %b: tensor<5xi32> {example.value = dense<[0, 1, 2, 3, 4]> : tensor<5xi32>})
    -> (tensor<5xf32> {example.value = dense<[0.0, 1.0, 1.0, 2.0, 2.0]> : tensor<5xf32>},
        tensor<5xi32> {example.value = dense<[4, 3, 1, 2, 0]> : tensor<5xi32>}) {
  %0:2 = "stablehlo.sort"(%a, %b) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %less = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %tie = stablehlo.compare EQ, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %next = stablehlo.compare LT, %j, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %by_next = stablehlo.and %tie, %next : tensor<i1>
    %r = stablehlo.or %less, %by_next : tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<5xf32>, tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>)
  return %0#0, %0#1 : tensor<5xf32>, tensor<5xi32>
}

// A comparison that shows no key.
func.func @by_difference(
    %a: tensor<5xf32> {example.value = dense<[2.0, 1.0, 2.0, -1.0, 0.0]> : tensor<5xf32>},
    %b: tensor<5xi32> {example.value = dense<[0, 1, 2, 3, 4]> : tensor<5xi32>})
    -> (tensor<5xf32> {example.value = dense<[-1.0, 0.0, 1.0, 2.0, 2.0]> : tensor<5xf32>},
        tensor<5xi32> {example.value = dense<[3, 4, 1, 0, 2]> : tensor<5xi32>}) {
  %0:2 = "stablehlo.sort"(%a, %b) <{is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %gap = stablehlo.subtract %x, %y : tensor<f32>
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %r = stablehlo.compare LT, %gap, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }) : (tensor<5xf32>, tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>)
  return %0#0, %0#1 : tensor<5xf32>, tensor<5xi32>
}
