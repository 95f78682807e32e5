module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // A value is the whole tensor, wherever it lies.
  func.func @values(
      %a: tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>})
      -> (tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>}) {
    %0 = sdy.func_data_flow_edge %a : tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}
