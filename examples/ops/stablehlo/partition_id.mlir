module attributes {mhlo.num_partitions = 3 : i32, mhlo.num_replicas = 2 : i32} {
  func.func @values()
      -> (tensor<ui32> {example.value = [dense<0> : tensor<ui32>, dense<1> : tensor<ui32>, dense<2> : tensor<ui32>,
          dense<0> : tensor<ui32>, dense<1> : tensor<ui32>, dense<2> : tensor<ui32>]}) {
    %0 = "stablehlo.partition_id"() : () -> tensor<ui32>
    return %0 : tensor<ui32>
  }
}
