// Every backend draws the same.
func.func @values()
    -> (tensor<2x3xf32>) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.rand"(%device) <{size = #ttnn.shape<2x3>, low = 1.0 : f32, high = 2.0 : f32, seed = 5 : ui32}> :
      (!ttnn.device) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
