module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  // A group joins its tensors in its own order.
  func.func @values(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<4xi32> {example.value = [dense<[1, 2, 100, 200]> : tensor<4xi32>, dense<[1000, 2000, 10, 20]> :
          tensor<4xi32>, dense<[1, 2, 100, 200]> : tensor<4xi32>, dense<[1000, 2000, 10, 20]> : tensor<4xi32>]}) {
    %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 2], [3, 1]]> :
        tensor<2x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids}> :
        (tensor<2xi32>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
