func.func @replayed_once(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %id = "ttnn.begin_trace_capture"(%device) : (!ttnn.device) -> tensor<ui32, #ttnn.trace_id>
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  "ttnn.end_trace_capture"(%device, %id) : (!ttnn.device, tensor<ui32, #ttnn.trace_id>) -> ()
  "ttnn.execute_trace"(%device, %id) : (!ttnn.device, tensor<ui32, #ttnn.trace_id>) -> ()
  return %0 : tensor<5xf32>
}
