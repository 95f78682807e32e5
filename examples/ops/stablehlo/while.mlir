// Each round writes one more element. The operand keeps its own.
func.func @doubling(
    %a: tensor<i32> {example.value = dense<3> : tensor<i32>},
    %b: tensor<5xf32> {example.value = dense<[1.0, 0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[1.0, 2.0, 4.0, 8.0, 0.0]> : tensor<5xf32>},
        tensor<5xf32> {example.value = dense<[1.0, 0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>}) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %start = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%i = %start, %row = %b) : tensor<i32>, tensor<5xf32>
  cond {
    %goes_on = stablehlo.compare LT, %i, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %last = stablehlo.dynamic_slice %row, %i, sizes = [1] : (tensor<5xf32>, tensor<i32>) -> tensor<1xf32>
    %doubled = stablehlo.add %last, %last : tensor<1xf32>
    %longer = stablehlo.dynamic_update_slice %row, %doubled, %next : (tensor<5xf32>, tensor<1xf32>, tensor<i32>) ->
        tensor<5xf32>
    stablehlo.return %next, %longer : tensor<i32>, tensor<5xf32>
  }
  return %0#1, %b : tensor<5xf32>, tensor<5xf32>
}

func.func @never(
    %a: tensor<i32> {example.value = dense<0> : tensor<i32>},
    %b: tensor<5xf32> {example.value = dense<[1.0, 0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[1.0, 0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>},
        tensor<5xf32> {example.value = dense<[1.0, 0.0, 0.0, 0.0, 0.0]> : tensor<5xf32>}) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %start = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%i = %start, %row = %b) : tensor<i32>, tensor<5xf32>
  cond {
    %goes_on = stablehlo.compare LT, %i, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %last = stablehlo.dynamic_slice %row, %i, sizes = [1] : (tensor<5xf32>, tensor<i32>) -> tensor<1xf32>
    %doubled = stablehlo.add %last, %last : tensor<1xf32>
    %longer = stablehlo.dynamic_update_slice %row, %doubled, %next : (tensor<5xf32>, tensor<1xf32>, tensor<i32>) ->
        tensor<5xf32>
    stablehlo.return %next, %longer : tensor<i32>, tensor<5xf32>
  }
  return %0#1, %b : tensor<5xf32>, tensor<5xf32>
}
