// Each token goes through the expert that it chose, however the weights are packed.
func.func @values(
    %tokens: tensor<1x2x2xf32> {example.value = dense<[[[1.5, -0.75], [-1.5, -1.75]]]> : tensor<1x2x2xf32>},
    %experts: tensor<1x2x1xsi32> {example.value = dense<[[[1], [0]]]> : tensor<1x2x1xsi32>},
    %scores: tensor<1x2x1xf32> {example.value = dense<[[[1.0], [1.0]]]> : tensor<1x2x1xf32>},
    %mapping: tensor<1x2xsi32> {example.value = dense<[[0, 0]]> : tensor<1x2xsi32>},
    %w0: tensor<1x2x2x1xf32> {example.value = dense<[[[[-1.0], [1.0]], [[-3.0], [2.0]]]]> : tensor<1x2x2x1xf32>},
    %w1: tensor<1x2x2x1xf32> {example.value = dense<[[[[-1.0], [-1.0]], [[1.0], [3.0]]]]> : tensor<1x2x2x1xf32>},
    %w2: tensor<1x2x1x2xf32> {example.value = dense<[[[[0.0, 2.0]], [[-1.0, -3.0]]]]> : tensor<1x2x1x2xf32>})
    -> (tensor<1x2x2xf32> {example.value = dense<[[[-0.0111268, -0.03338041], [0.0, -0.7114632]]]> :
        tensor<1x2x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_moe_compute_w0_w1_weights"(%w0, %w1, %device) <{hidden_size = 2 : ui32, intermediate_size = 1 :
      ui32, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>,
      !ttnn.device) -> tensor<1x1x2x1x2x4xf32>
  %1 = "ttnn.prepare_moe_compute_w2_weights"(%w2, %device) <{hidden_size = 2 : ui32, intermediate_size = 1 : ui32}> :
      (tensor<1x2x1x2xf32>, !ttnn.device) -> tensor<1x1x2x1x2x4xf32>
  %2 = "ttnn.moe_compute"(%tokens, %experts, %scores, %mapping, %0, %1, %device) <{layer_id = 0 : ui32,
      output_height_shard_dim = 1 : ui32, intermediate_size = 1 : ui32, has_bias = false, cluster_axis = 0 : ui32,
      mux_core_range_set = #ttnn.core_range_set<[#ttnn.core_range<(0,0), (0,0)>]>, operandSegmentSizes = array<i32: 1,
      1, 1, 1, 1, 1, 0, 0, 1>}> : (tensor<1x2x2xf32>, tensor<1x2x1xsi32>, tensor<1x2x1xf32>, tensor<1x2xsi32>,
      tensor<1x1x2x1x2x4xf32>, tensor<1x1x2x1x2x4xf32>, !ttnn.device) -> tensor<1x2x2xf32>
  return %2 : tensor<1x2x2xf32>
}
