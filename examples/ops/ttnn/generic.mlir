func.func @values(
    %x: tensor<5xf32>,
    %y: tensor<5xf32>)
    -> (tensor<5xf32>)
    attributes {example.error = "'ttnn.generic' op cannot be evaluated: it runs a kernel of its own"} {
  "ttnn.generic"(%x, %y) <{program = #ttnn.program<kernels = [], cbs = [], semaphores = []>, operandSegmentSizes =
      array<i32: 2, 0>}> : (tensor<5xf32>, tensor<5xf32>) -> ()
  return %y : tensor<5xf32>
}
