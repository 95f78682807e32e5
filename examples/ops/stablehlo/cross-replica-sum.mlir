module attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 2 : i32} {
  func.func @values(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = dense<[11, 22]> : tensor<2xi32>}) {
    %0 = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xi32>) ->
        tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
