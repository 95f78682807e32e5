module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  // A device in no group gets zeros.
  func.func @values(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[0, 0]> : tensor<2xi32>, dense<[100, 200]> : tensor<2xi32>,
          dense<[100, 200]> : tensor<2xi32>, dense<[0, 0]> : tensor<2xi32>]}) {
    %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[2, 1]]> : tensor<1x2xi64>, channel_handle =
        #stablehlo.channel_handle<handle = 1, type = 1>}> : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
