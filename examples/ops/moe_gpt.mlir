// Only a device can read the packed weights.
func.func @packed(
    %x: tensor<1x32xbf16>,
    %experts: tensor<1x1xui16>,
    %scores: tensor<1x1xbf16>,
    %mapping: tensor<1x1xui16>,
    %w0_w1: tensor<1x1x1x1x32x128xbf16>,
    %w2: tensor<1x1x1x1x32x128xbf16>)
    -> (tensor<1x1xui32>,
    tensor<1x1xui32>,
    tensor<1x1xui32>,
    tensor<1x1x32x32xbf16>,
    tensor<1x1x32x32xbf16>)
    attributes {example.error = "laid out for a chip's cores"} {
  %0:5 = "ttir.moe_gpt"(%x, %experts, %scores, %mapping, %w0_w1, %w2) <{hidden_size = 32 : ui32}>
      : (tensor<1x32xbf16>, tensor<1x1xui16>, tensor<1x1xbf16>, tensor<1x1xui16>, tensor<1x1x1x1x32x128xbf16>, tensor<1x1x1x1x32x128xbf16>) -> (tensor<1x1xui32>, tensor<1x1xui32>, tensor<1x1xui32>, tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : tensor<1x1xui32>, tensor<1x1xui32>, tensor<1x1xui32>, tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>
}
