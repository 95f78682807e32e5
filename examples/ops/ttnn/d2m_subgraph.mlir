func.func private @subgraph(
    %x: tensor<5xf32>)
    -> (tensor<5xf32>) {
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.empty"(%device) <{shape = #ttnn.shape<5>}> : (!ttnn.device) -> tensor<5xf32>
  %1 = ttnn.d2m_subgraph @subgraph ins(%x : tensor<5xf32>) outs(%0 : tensor<5xf32>) : tensor<5xf32>
  return %1 : tensor<5xf32>
}
