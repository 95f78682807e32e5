// Only a device can read the buffers.
func.func @buffers(
    %x: tensor<1x1x1x2xbf16>,
    %activations: tensor<1x1x1x2xbf16>,
    %maps: tensor<1x1x1x1xi32>,
    %counts: tensor<1x1x1x1xi32>)
    -> (tensor<1x1x1x2xbf16>)
    attributes {example.error = "layout is not specified"} {
  %0 = "ttir.selective_reduce_combine"(%x, %activations, %maps, %counts) <{hidden_size = 2 : ui32, batch_size = 1 : ui32, seq_size = 1 : ui32,
      select_experts_k = 1 : ui32, experts = 1 : ui32}>
      : (tensor<1x1x1x2xbf16>, tensor<1x1x1x2xbf16>, tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x2xbf16>
  return %0 : tensor<1x1x1x2xbf16>
}
