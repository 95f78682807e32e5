// Both queries have the weights [1/4, 3/4], so their scores' gradients are [-3/4, 3/4].
func.func @gradients(
    %grad: tensor<2x1xf32> {example.value = dense<1.0> : tensor<2x1xf32>},
    %output: tensor<2x1xf32> {example.value = dense<3.0> : tensor<2x1xf32>},
    %query: tensor<2x1xf32> {example.value = dense<1.0> : tensor<2x1xf32>},
    %key: tensor<2x1xf32> {example.value = dense<[[0.0], [1.0986123]]> : tensor<2x1xf32>},
    %value: tensor<2x1xf32> {example.value = dense<[[0.0], [4.0]]> : tensor<2x1xf32>},
    %log_sum: tensor<2x32xf32> {example.value = dense<1.3862944> : tensor<2x32xf32>})
    -> (tensor<2x1xf32> {example.value = dense<0.8239592> : tensor<2x1xf32>},
    tensor<2x1xf32> {example.value = dense<[[-1.5], [1.5]]> : tensor<2x1xf32>},
    tensor<2x1xf32> {example.value = dense<[[0.5], [1.5]]> : tensor<2x1xf32>}) {
  %0:3 = "ttir.sdpa_bw"(%grad, %output, %query, %key, %value, %log_sum) <{mask_type = #ttcore.attention_mask_type<none>}>
      : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x32xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
  return %0#0, %0#1, %0#2 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>
}
