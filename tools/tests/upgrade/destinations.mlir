func.func @segments(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[1.0, 5.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[2.0, -6.0]> : tensor<2xf32>}) {
  %out0 = tensor.empty() : tensor<2xf32>
  %0 = "ttir.subtract"(%x, %y, %out0) <{operandSegmentSizes = array<i32: 2, 1>,
      operand_constraints = [#tt.operand_constraint<dram|l1>]}>
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @variadic(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>},
    %y: tensor<1xf32> {example.value = dense<7.0> : tensor<1xf32>})
    -> (tensor<3xf32> {example.value = dense<[3.0, -1.0, 7.0]> : tensor<3xf32>}) {
  %out0 = ttir.empty() : tensor<3xf32>
  %0 = "ttir.concat"(%x, %y, %out0) <{dim = 0 : si32}>
      : (tensor<2xf32>, tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func @no_bias(
    %x: tensor<1x2xf32> {example.value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>},
    %w: tensor<2x1xf32> {example.value = dense<[[3.0], [4.0]]> : tensor<2x1xf32>})
    -> (tensor<1x1xf32> {example.value = dense<11.0> : tensor<1x1xf32>}) {
  %out0 = ttir.empty() : tensor<1x1xf32>
  %0 = "ttir.linear"(%x, %w, %out0)
      : (tensor<1x2xf32>, tensor<2x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// The second operand is the bias.
func.func @optional(
    %x: tensor<2xf32> {example.value = dense<[2.0, -2.0]> : tensor<2xf32>},
    %bias: tensor<2xf32> {example.value = dense<[10.0, 20.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[11.0, 19.0]> : tensor<2xf32>}) {
  %out0 = ttir.empty() : tensor<2xf32>
  %0 = "ttir.rms_norm"(%x, %bias, %out0) <{normalized_shape = array<i64: 2>, epsilon = 0.0 : f32,
      operandSegmentSizes = array<i32: 1, 0, 1, 1>}>
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @two_results(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[-1.0, 3.0]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[1, 0]> : tensor<2xi32>}) {
  %out0 = ttir.empty() : tensor<2xf32>
  %out1 = ttir.empty() : tensor<2xi32>
  %0, %1 = "ttir.sort"(%x, %out0, %out1)
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0, %1 : tensor<2xf32>, tensor<2xi32>
}

func.func @scalar_in_vector(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<1xf32> {example.value = dense<2.0> : tensor<1xf32>}) {
  %out0 = ttir.empty() : tensor<1xf32>
  %0 = "ttir.sum"(%x, %out0) <{keep_dim = false}>
      : (tensor<2xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
