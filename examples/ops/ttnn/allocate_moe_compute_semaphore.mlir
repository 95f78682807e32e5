func.func @changes_no_value(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %semaphore = "ttnn.allocate_moe_compute_semaphore"(%device) <{output_height_shard_dim = 1 : ui32, hidden_size = 32 :
      ui32, mux_core_range_set = #ttnn.core_range_set<[#ttnn.core_range<(0,0), (0,0)>]>}> : (!ttnn.device) ->
      !ttnn.global_semaphore
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
