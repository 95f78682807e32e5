func.func @eq(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[false, true, false, true, false]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction EQ>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

func.func @ne(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[true, false, true, false, true]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

func.func @lt(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[true, false, false, false, false]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

func.func @le(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[true, true, false, true, false]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LE>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

func.func @gt(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[false, false, false, false, false]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

func.func @ge(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[false, true, false, true, false]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<5xf32>,
      tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

// In the total order, -0 is below 0 and NaN is above infinity.
func.func @total(
    %a: tensor<5xf32> {example.value = dense<[1.0, 2.0, 0x7FC00000, -0.0, 0x7F800000]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 2.0, 0x7FC00000, 0.0, 0x7FC00000]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[true, false, false, true, true]> : tensor<5xi1>}) {
  %0 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>, compare_type =
      #stablehlo<comparison_type TOTALORDER>}> : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}
