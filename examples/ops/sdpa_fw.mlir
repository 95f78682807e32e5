// The first query sees one key. The second weighs two by 1/4 and 3/4.
func.func @causal(
    %query: tensor<2x1xf32> {example.value = dense<1.0> : tensor<2x1xf32>},
    %key: tensor<2x1xf32> {example.value = dense<[[0.0], [1.0986123]]> : tensor<2x1xf32>},
    %value: tensor<2x1xf32> {example.value = dense<[[8.0], [4.0]]> : tensor<2x1xf32>})
    -> (tensor<2x1xf32> {example.value = dense<[[8.0], [5.0]]> : tensor<2x1xf32>}) {
  %0 = "ttir.sdpa_fw"(%query, %key, %value)
      : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// The log-sum-exp of the scores 0 and ln 3 is ln 4.
func.func @intermediates(
    %query: tensor<2x1xf32> {example.value = dense<1.0> : tensor<2x1xf32>},
    %key: tensor<2x1xf32> {example.value = dense<[[0.0], [1.0986123]]> : tensor<2x1xf32>},
    %value: tensor<2x1xf32> {example.value = dense<[[0.0], [4.0]]> : tensor<2x1xf32>})
    -> (tensor<2x1xf32> {example.value = dense<[[3.0], [3.0]]> : tensor<2x1xf32>},
    tensor<2x32xf32> {example.value = dense<1.3862944> : tensor<2x32xf32>}) {
  %0:2 = "ttir.sdpa_fw"(%query, %key, %value) <{mask_type = #ttcore.attention_mask_type<none>, return_intermediates = true}>
      : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<2x32xf32>)
  return %0#0, %0#1 : tensor<2x1xf32>, tensor<2x32xf32>
}

// Which scores dropout hides is not specified.
func.func @dropout(
    %query: tensor<2x1xf32>,
    %key: tensor<2x1xf32>,
    %value: tensor<2x1xf32>)
    -> (tensor<2x1xf32>)
    attributes {example.error = "dropout"} {
  %0 = "ttir.sdpa_fw"(%query, %key, %value) <{dropout_probability = 0.5 : f32}>
      : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}
