// The weight stays on the device. The input is written to a slot, and the result is read from one.
func.func private @traced(
    %weight: tensor<5xf32>,
    %x: tensor<5xf32>,
    %result: tensor<5xf32>,
    %semaphore: !ttnn.global_semaphore) {
  %0 = "ttnn.subtract"(%x, %weight) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  "ttnn.reset_global_semaphore"(%semaphore) <{value = 0 : ui32}> : (!ttnn.global_semaphore) -> ()
  "ttnn.copy"(%0, %result) : (tensor<5xf32>, tensor<5xf32>) -> ()
  return
}

func.func private @allocate(
    %weight: tensor<5xf32>)
    -> (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.empty"(%device) <{shape = #ttnn.shape<5>}> : (!ttnn.device) -> tensor<5xf32>
  %1 = "ttnn.empty"(%device) <{shape = #ttnn.shape<5>}> : (!ttnn.device) -> tensor<5xf32>
  return %weight, %0, %1 : tensor<5xf32>, tensor<5xf32>, tensor<5xf32>
}

func.func private @capture(
    %x: tensor<5xf32>,
    %weight: tensor<5xf32>,
    %slot: tensor<5xf32>,
    %result: tensor<5xf32>,
    %semaphore: !ttnn.global_semaphore)
    -> (tensor<ui32, #ttnn.trace_id>) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  "ttnn.write_tensor"(%x, %slot) : (tensor<5xf32>, tensor<5xf32>) -> ()
  call @traced(%weight, %slot, %result, %semaphore) : (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>,
      !ttnn.global_semaphore) -> ()
  %id = "ttnn.begin_trace_capture"(%device) : (!ttnn.device) -> tensor<ui32, #ttnn.trace_id>
  call @traced(%weight, %slot, %result, %semaphore) : (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>,
      !ttnn.global_semaphore) -> ()
  "ttnn.end_trace_capture"(%device, %id) : (!ttnn.device, tensor<ui32, #ttnn.trace_id>) -> ()
  "ttnn.execute_trace"(%device, %id) : (!ttnn.device, tensor<ui32, #ttnn.trace_id>) -> ()
  return %id : tensor<ui32, #ttnn.trace_id>
}

func.func private @execute(
    %id: tensor<ui32, #ttnn.trace_id>) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  "ttnn.execute_trace"(%device, %id) : (!ttnn.device, tensor<ui32, #ttnn.trace_id>) -> ()
  return
}

func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %weight: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-4.5, 2.5, -0.5, 0.0, 4.25]> : tensor<5xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %semaphore = "ttnn.create_global_semaphore"(%device) <{core_range_set =
      #ttnn.core_range_set<[#ttnn.core_range<(0,0), (0,0)>]>}> : (!ttnn.device) -> !ttnn.global_semaphore
  %0 = "ttnn.capture_or_execute_trace"(%device, %weight, %x, %semaphore) <{allocate_slots_callee = @allocate,
      capture_callee = @capture, execute_callee = @execute, operandSegmentSizes = array<i32: 1, 2, 1>}> :
      (!ttnn.device, tensor<5xf32>, tensor<5xf32>, !ttnn.global_semaphore) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
