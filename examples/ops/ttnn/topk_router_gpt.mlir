func.func @values(
    %x: tensor<2x2xf32> {example.value = dense<[[-1.75, -2.0], [-0.25, -0.75]]> : tensor<2x2xf32>},
    %weight: tensor<2x4xf32> {example.value = dense<[[0.25, 1.75, 1.5, 0.25], [0.5, 1.25, -0.25, 0.75]]> :
        tensor<2x4xf32>},
    %bias: tensor<2x4xf32> {example.value = dense<[[-1.25, 0.5, -1.0, -1.25], [1.0, 0.25, -0.5, -2.0]]> :
        tensor<2x4xf32>})
    -> (tensor<2x2xui16> {example.value = dense<[[0, 2], [0, 2]]> : tensor<2x2xui16>}, tensor<2x2xf32> {example.value
        = dense<[[0.6076632, 0.3923368], [0.7772999, 0.2227001]]> : tensor<2x2xf32>}) {
  %0:2 = "ttnn.topk_router_gpt"(%x, %weight, %bias) <{k = 2 : i32, num_experts = 4 : i32}> : (tensor<2x2xf32>,
      tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<2x2xui16>, tensor<2x2xf32>)
  return %0#0, %0#1 : tensor<2x2xui16>, tensor<2x2xf32>
}
