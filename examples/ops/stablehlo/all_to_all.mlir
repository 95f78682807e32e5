module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  func.func @values(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[1, 10]> : tensor<2xi32>, dense<[2, 20]> : tensor<2xi32>, dense<[100,
          1000]> : tensor<2xi32>, dense<[200, 2000]> : tensor<2xi32>]}) {
    %0 = "stablehlo.all_to_all"(%a) <{split_dimension = 0 : i64, concat_dimension = 0 : i64, split_count = 2 : i64,
        replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, channel_handle = #stablehlo.channel_handle<handle
        = 1, type = 1>}> : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
