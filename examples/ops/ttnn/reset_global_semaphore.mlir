func.func @changes_no_value(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %semaphore = "ttnn.create_global_semaphore"(%device) <{core_range_set =
      #ttnn.core_range_set<[#ttnn.core_range<(0,0), (0,0)>]>}> : (!ttnn.device) -> !ttnn.global_semaphore
  "ttnn.reset_global_semaphore"(%semaphore) <{value = 0 : ui32}> : (!ttnn.global_semaphore) -> ()
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
