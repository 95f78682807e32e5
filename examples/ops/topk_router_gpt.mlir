// The logits are [1, -2, 1 + ln 3].
func.func @two_of_three(
    %x: tensor<1x1xf32> {example.value = dense<[[2.0]]> : tensor<1x1xf32>},
    %weight: tensor<1x3xf32> {example.value = dense<[[0.5, -1.0, 0.5]]> : tensor<1x3xf32>},
    %bias: tensor<1x3xf32> {example.value = dense<[[0.0, 0.0, 1.0986123]]> : tensor<1x3xf32>})
    -> (tensor<1x2xui16> {example.value = dense<[[2, 0]]> : tensor<1x2xui16>},
    tensor<1x2xf32> {example.value = dense<[[0.75, 0.25]]> : tensor<1x2xf32>}) {
  %0:2 = "ttir.topk_router_gpt"(%x, %weight, %bias) <{k = 2 : i32, num_experts = 3 : i32}>
      : (tensor<1x1xf32>, tensor<1x3xf32>, tensor<1x3xf32>) -> (tensor<1x2xui16>, tensor<1x2xf32>)
  return %0#0, %0#1 : tensor<1x2xui16>, tensor<1x2xf32>
}
