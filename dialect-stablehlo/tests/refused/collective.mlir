func.func @f(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{the id 0 twice}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x8xf32>
  // expected-error @+1 {{those from 0 to 1}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x8xf32>
  // expected-error @+1 {{groups of one size}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<[[0, 1], [2, -1]]> : tensor<2x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x8xf32>
  // expected-error @+1 {{than the limit}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<-1> : tensor<1000000000x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x8xf32>
  // expected-error @+1 {{needs a matrix}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<[0, 1]> : tensor<2xi64>}> : (tensor<2x4xf32>) -> tensor<2x8xf32>
  // expected-error @+1 {{cannot cut [2, 6] into parts of [2, 4]}}
  "stablehlo.all_gather"(%x) <{all_gather_dim = 1, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x6xf32>
  // expected-error @+1 {{a channel handle of at least 1}}
  "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-error @+1 {{cannot cut}}
  "stablehlo.reduce_scatter"(%x) <{scatter_dimension = 1, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<2x4xf32>) -> tensor<2x0xf32>
  // expected-error @+1 {{groups of 4 devices}}
  "stablehlo.all_to_all"(%x) <{split_dimension = 1, concat_dimension = 0, split_count = 4, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<2x4xf32>) -> tensor<8x1xf32>
  // expected-error @+1 {{negative id}}
  "stablehlo.collective_broadcast"(%x) <{replica_groups = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
  // expected-error @+1 {{twice in its targets}}
  "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
