module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  func.func @values(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<1xi32> {example.value = [dense<[101]> : tensor<1xi32>, dense<[2020]> : tensor<1xi32>, dense<[202]> :
          tensor<1xi32>, dense<[1010]> : tensor<1xi32>]}) {
    %0 = "stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0 : i64, replica_groups = dense<[[0, 2], [3, 1]]> :
        tensor<2x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids}> ({
    ^bb0(%x: tensor<i32>, %y: tensor<i32>):
      %r = stablehlo.add %x, %y : tensor<i32>
      stablehlo.return %r : tensor<i32>
    }) : (tensor<2xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
