func.func @second(
    %a: tensor<i32> {example.value = dense<1> : tensor<i32>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, -0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.case"(%a) ({
    %r = stablehlo.abs %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.negate %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.floor %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }) : (tensor<i32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @out_of_range(
    %a: tensor<i32> {example.value = dense<-1> : tensor<i32>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-3.0, -1.0, 0.0, 0.0, 3.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.case"(%a) ({
    %r = stablehlo.abs %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.negate %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.floor %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }) : (tensor<i32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

module attributes {mhlo.num_partitions = 3 : i32, mhlo.num_replicas = 1 : i32} {
  func.func @each_device_its_own(
      %a: tensor<i32> {example.value = [dense<1> : tensor<i32>, dense<0> : tensor<i32>, dense<1> : tensor<i32>]},
      %b: tensor<2xf32> {example.value = dense<[-1.0, 2.0]> : tensor<2xf32>})
      -> (tensor<2xf32> {example.value = [dense<[1.0, -2.0]> : tensor<2xf32>, dense<[1.0, 2.0]> : tensor<2xf32>,
          dense<[1.0, -2.0]> : tensor<2xf32>]}) {
    %0 = "stablehlo.case"(%a) ({
      %r = stablehlo.abs %b : tensor<2xf32>
      stablehlo.return %r : tensor<2xf32>
    }, {
      %r = stablehlo.negate %b : tensor<2xf32>
      stablehlo.return %r : tensor<2xf32>
    }) : (tensor<i32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
