func.func @f(%a: tensor<4xf32>) attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  // expected-error @+1 {{out of range for rank 1}}
  %0 = "ttir.mesh_shard"(%a) <{shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<full_to_shard>, shard_shape = array<i64: 2>, shard_dims = array<i64: -1, 1>}>
      : (tensor<4xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{for each of 2 mesh axes}}
  %0 = "ttir.mesh_shard"(%a) <{shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<full_to_shard>, shard_shape = array<i64: 2>, shard_dims = array<i64: 0>}>
      : (tensor<4xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{0 or 1 for 'cluster_axis'}}
  %0 = "ttir.all_gather"(%a) <{all_gather_dim = 0 : si32, cluster_axis = 2 : ui32}>
      : (tensor<2xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{to consist of parts}}
  %0 = "ttir.all_gather"(%a) <{all_gather_dim = 0 : si32, cluster_axis = 1 : ui32}>
      : (tensor<2xf32>) -> tensor<5xf32>
  return
}
// -----
func.func @f(%a: tensor<4x2xf32>) {
  // expected-error @+1 {{to consist of parts}}
  %0 = "ttir.mesh_partition"(%a) <{dim = 0 : si32}>
      : (tensor<4x2xf32>) -> tensor<2x1xf32>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{sum, max or min}}
  %0 = "ttir.all_reduce_async"(%a) <{reduce_type = #ttcore.reduce_type<prod>, cluster_axis = 1 : ui32}>
      : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{device 1 twice as a source}}
  %0 = "ttir.collective_permute"(%a) <{source_target_pairs = dense<1> : tensor<4000000000x2xi64>}>
      : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{at least one device}}
  %0 = "ttir.collective_broadcast"(%a) <{replica_groups = dense<> : tensor<3x0xi64>}>
      : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{4 parts for groups of 2}}
  %0 = "ttir.all_to_all"(%a) <{split_dim = 0 : si32, concat_dim = 0 : si32, split_count = 4 : si32, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<6xf32>) {
  // expected-error @+1 {{one row of 3}}
  %0 = "ttir.distributed_rms_norm"(%a, %b) <{cluster_axis = 1 : ui32, operandSegmentSizes = array<i32: 1, 1, 0>}>
      : (tensor<2x3xf32>, tensor<6xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{a dimension to normalize}}
  %0 = "ttir.distributed_layer_norm"(%a) <{cluster_axis = 1 : ui32, operandSegmentSizes = array<i32: 1, 0, 0, 0>}>
      : (tensor<f32>) -> tensor<f32>
  return
}

// -----
func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{for attribute 'reduce_type': expected}}
  %0 = "ttir.all_reduce"(%a) <{reduce_type = #ttcore.reduce_type<total>, cluster_axis = 1 : ui32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}
