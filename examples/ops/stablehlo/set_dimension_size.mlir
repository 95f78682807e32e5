func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<i32> {example.value = dense<2> : tensor<i32>})
    -> (tensor<2x3xf32>)
    attributes {example.error = "dynamic sizes"} {
  %0 = "stablehlo.set_dimension_size"(%a, %b) <{dimension = 1 : i64}> : (tensor<2x3xf32>, tensor<i32>) ->
      tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
