module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  func.func @devices(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[101, 202]> : tensor<2xi32>, dense<[1010, 2020]> : tensor<2xi32>,
          dense<[101, 202]> : tensor<2xi32>, dense<[1010, 2020]> : tensor<2xi32>]}) {
    %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>, channel_handle =
        #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids}> ({
    ^bb0(%x: tensor<i32>, %y: tensor<i32>):
      %r = stablehlo.add %x, %y : tensor<i32>
      stablehlo.return %r : tensor<i32>
    }) : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 2 : i32} {
  // Without a channel, each partition joins its replicas.
  func.func @replicas(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[101, 202]> : tensor<2xi32>, dense<[994, 1988]> : tensor<2xi32>,
          dense<[101, 202]> : tensor<2xi32>, dense<[994, 1988]> : tensor<2xi32>]}) {
    %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
    ^bb0(%x: tensor<i32>, %y: tensor<i32>):
      %r = stablehlo.xor %x, %y : tensor<i32>
      stablehlo.return %r : tensor<i32>
    }) : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 2 : i32} {
  // With a channel, a group has all partitions of its replicas.
  func.func @whole_replicas(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[10, 20]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>,
          dense<[1000, 2000]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]}) {
    %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0], [1]]> : tensor<2x1xi64>, channel_handle =
        #stablehlo.channel_handle<handle = 1, type = 1>}> ({
    ^bb0(%x: tensor<i32>, %y: tensor<i32>):
      %r = stablehlo.maximum %x, %y : tensor<i32>
      stablehlo.return %r : tensor<i32>
    }) : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // The groups run along an axis of the mesh.
  func.func @axis(
      %a: tensor<2xi32> {example.value = [dense<[1, 2]> : tensor<2xi32>, dense<[10, 20]> : tensor<2xi32>, dense<[100,
          200]> : tensor<2xi32>, dense<[1000, 2000]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = [dense<[101, 202]> : tensor<2xi32>, dense<[1010, 2020]> : tensor<2xi32>,
          dense<[101, 202]> : tensor<2xi32>, dense<[1010, 2020]> : tensor<2xi32>]}) {
    %0 = "stablehlo.all_reduce"(%a) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes =
        [#stablehlo.axis_ref<name = "x">]>, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>,
        use_global_device_ids}> ({
    ^bb0(%x: tensor<i32>, %y: tensor<i32>):
      %r = stablehlo.add %x, %y : tensor<i32>
      stablehlo.return %r : tensor<i32>
    }) : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
