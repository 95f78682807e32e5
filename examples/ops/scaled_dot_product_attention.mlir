// Two heads share their keys. The scores 0 and ln 3 give the weights 1/4 and 3/4.
func.func @shared_keys(
    %query: tensor<1x2x1x1xf32> {example.value = dense<[[[[1.0986123]], [[0.0]]]]> : tensor<1x2x1x1xf32>},
    %key: tensor<1x1x2x1xf32> {example.value = dense<[[[[0.0], [1.0]]]]> : tensor<1x1x2x1xf32>},
    %value: tensor<1x1x2x1xf32> {example.value = dense<[[[[0.0], [4.0]]]]> : tensor<1x1x2x1xf32>})
    -> (tensor<1x2x1x1xf32> {example.value = dense<[[[[3.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>}) {
  %0 = "ttir.scaled_dot_product_attention"(%query, %key, %value) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}>
      : (tensor<1x2x1x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// Equal scores average the last two values and the sink, which has none.
func.func @window_and_sink(
    %query: tensor<1x1x3x1xf32> {example.value = dense<0.0> : tensor<1x1x3x1xf32>},
    %key: tensor<1x1x3x1xf32> {example.value = dense<1.0> : tensor<1x1x3x1xf32>},
    %value: tensor<1x1x3x1xf32> {example.value = dense<[[[[2.0], [4.0], [8.0]]]]> : tensor<1x1x3x1xf32>},
    %sink: tensor<1x1x1x1xf32> {example.value = dense<0.0> : tensor<1x1x1x1xf32>})
    -> (tensor<1x1x3x1xf32> {example.value = dense<[[[[1.0], [2.0], [4.0]]]]> : tensor<1x1x3x1xf32>}) {
  %0 = "ttir.scaled_dot_product_attention"(%query, %key, %value, %sink) <{sliding_window_size = 2 : ui32,
      operandSegmentSizes = array<i32: 1, 1, 1, 0, 1>}>
      : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

// Query i averages the values 0 to i. The three that are kept lie in two tiles of queries.
func.func @long(%zeros: tensor<1x1x130x1xf32> {example.value = dense<0.0> : tensor<1x1x130x1xf32>})
    -> (tensor<1x1x3x1xf32> {example.value = dense<[[[[63.5], [64.0], [64.5]]]]> : tensor<1x1x3x1xf32>}) {
  %0 = "ttir.arange"() <{start = 0 : si64, end = 130 : si64, step = 1 : si64, arange_dimension = 2 : i64}>
      : () -> tensor<1x1x130x1xf32>
  %1 = "ttir.scaled_dot_product_attention"(%zeros, %zeros, %0) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}>
      : (tensor<1x1x130x1xf32>, tensor<1x1x130x1xf32>, tensor<1x1x130x1xf32>) -> tensor<1x1x130x1xf32>
  %2 = "ttir.index"(%1) <{dim = 2 : i32, begin = 127 : i32, end = 130 : i32, step = 1 : i32}>
      : (tensor<1x1x130x1xf32>) -> tensor<1x1x3x1xf32>
  return %2 : tensor<1x1x3x1xf32>
}
