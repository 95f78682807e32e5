// The start is added once.
func.func @sum(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<f32> {example.value = dense<100.0> : tensor<f32>})
    -> (tensor<2xf32> {example.value = dense<[106.0, 115.0]> : tensor<2xf32>}) {
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %r = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @xor(
    %a: tensor<2x5xi32> {example.value = dense<[[1, 2, 4, 8, 7], [5, 5, 5, 0, 1]]> : tensor<2x5xi32>},
    %b: tensor<i32> {example.value = dense<0> : tensor<i32>})
    -> (tensor<2xi32> {example.value = dense<[8, 4]> : tensor<2xi32>}) {
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %r = stablehlo.xor %x, %y : tensor<i32>
    stablehlo.return %r : tensor<i32>
  }) : (tensor<2x5xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// As JAX spells it: the first of equal elements wins, and a NaN beats all.
func.func @argmax(
    %a: tensor<2x4xf32> {example.value = dense<[[1.0, 5.0, 5.0, 2.0], [0.0, 9.0, 0x7FC00000, 3.0]]> :
        tensor<2x4xf32>},
    %b: tensor<f32> {example.value = dense<0xFF800000> : tensor<f32>},
    %c: tensor<i32> {example.value = dense<0> : tensor<i32>})
    -> (tensor<2xf32> {example.value = dense<[5.0, 0x7FC00000]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>}) {
  %positions = stablehlo.iota dim = 1 : tensor<2x4xi32>
  %0:2 = "stablehlo.reduce"(%a, %positions, %b, %c) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %i: tensor<i32>, %y: tensor<f32>, %j: tensor<i32>):
    %more = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %nan = stablehlo.compare NE, %x, %x : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %wins = stablehlo.or %more, %nan : tensor<i1>
    %tie = stablehlo.compare EQ, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %first = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %wins_tie = stablehlo.and %tie, %first : tensor<i1>
    %keeps = stablehlo.or %wins, %wins_tie : tensor<i1>
    %value = stablehlo.select %wins, %x, %y : tensor<i1>, tensor<f32>
    %position = stablehlo.select %keeps, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %position : tensor<f32>, tensor<i32>
  }) : (tensor<2x4xf32>, tensor<2x4xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// As PyTorch spells it.
func.func @argmin(
    %a: tensor<2x4xf32> {example.value = dense<[[4.0, 1.0, 1.0, 2.0], [0.0, 9.0, -7.0, 3.0]]> : tensor<2x4xf32>},
    %b: tensor<f32> {example.value = dense<0x7F800000> : tensor<f32>},
    %c: tensor<i32> {example.value = dense<0> : tensor<i32>})
    -> (tensor<2xf32> {example.value = dense<[1.0, -7.0]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>}) {
  %positions = stablehlo.iota dim = 1 : tensor<2x4xi32>
  %0:2 = "stablehlo.reduce"(%a, %positions, %b, %c) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %i: tensor<i32>, %y: tensor<f32>, %j: tensor<i32>):
    %wins = stablehlo.compare LE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %value = stablehlo.select %wins, %x, %y : tensor<i1>, tensor<f32>
    %tie = stablehlo.compare EQ, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %first = stablehlo.minimum %i, %j : tensor<i32>
    %own = stablehlo.select %wins, %i, %j : tensor<i1>, tensor<i32>
    %position = stablehlo.select %tie, %first, %own : tensor<i1>, tensor<i32>
    stablehlo.return %value, %position : tensor<f32>, tensor<i32>
  }) : (tensor<2x4xf32>, tensor<2x4xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// No argmax: the last of equal elements wins.
func.func @last_maximum(
    %a: tensor<2x5xf32> {example.value = dense<[[1.0, 5.0, 5.0, 2.0, 0.0], [3.0, 3.0, 3.0, 3.0, 3.0]]> :
        tensor<2x5xf32>},
    %b: tensor<f32> {example.value = dense<0xFF800000> : tensor<f32>},
    %c: tensor<i32> {example.value = dense<0> : tensor<i32>})
    -> (tensor<2xf32> {example.value = dense<[5.0, 3.0]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[2, 4]> : tensor<2xi32>}) {
  %positions = stablehlo.iota dim = 1 : tensor<2x5xi32>
  %0:2 = "stablehlo.reduce"(%a, %positions, %b, %c) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %i: tensor<i32>, %y: tensor<f32>, %j: tensor<i32>):
    %wins = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %value = stablehlo.select %wins, %x, %y : tensor<i1>, tensor<f32>
    %position = stablehlo.select %wins, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %position : tensor<f32>, tensor<i32>
  }) : (tensor<2x5xf32>, tensor<2x5xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}
