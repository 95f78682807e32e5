func.func @f(%a: tensor<1x1xf32>, %b: tensor<1x2xf32>, %c: tensor<1x2xf32>) {
  // expected-error @+1 {{cannot choose 3 of 2}}
  %0:2 = "ttir.topk_router_gpt"(%a, %b, %c) <{k = 3 : i32, num_experts = 2 : i32}>
      : (tensor<1x1xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> (tensor<1x3xui16>, tensor<1x3xf32>)
  return
}
// -----
func.func @f(%a: tensor<1x1x1x1xf32>, %b: tensor<1x2x1x1xf32>, %c: tensor<1x1x1x3xf32>) {
  // expected-error @+1 {{an entry of 'sparsity' for each}}
  %0 = "ttir.sparse_matmul"(%a, %b, %c)
      : (tensor<1x1x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1x1x1x3xf32>) -> tensor<1x1x1x2x1x1xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x2x1xf32>, %b: tensor<1x1x3x1xi32>, %c: tensor<1x1x2x2xi32>) {
  // expected-error @+1 {{but choices}}
  %0:2 = "ttir.all_to_all_dispatch"(%a, %b, %c) <{num_devices = 2, cluster_axis = 1}>
      : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xi32>, tensor<1x1x2x2xi32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x3x1xi32>)
  return
}
// -----
func.func @f(%a: tensor<1x1x3x1xf32>, %b: tensor<1x1x3x1xi32>, %c: tensor<1x1x2x2xi32>) {
  // expected-error @+1 {{into 2 equal parts}}
  %0 = "ttir.all_to_all_combine"(%a, %b, %c) <{num_devices = 2, cluster_axis = 1, num_experts_per_tok = 1}>
      : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xi32>, tensor<1x1x2x2xi32>) -> tensor<1x1x1x1xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x1x2xf32>, %b: tensor<1x1x2x1xi32>, %c: tensor<1x1x1x1xi32>) {
  // expected-error @+1 {{a positive 'reduction_size'}}
  %0:2 = "ttir.moe_expert_token_remap"(%a, %b, %c) <{reduction_size = 0}>
      : (tensor<1x1x1x2xf32>, tensor<1x1x2x1xi32>, tensor<1x1x1x1xi32>) -> (tensor<1x1x1x2xf32>, tensor<1x1x1x2xf32>)
  return
}
// -----
func.func @f(%a: tensor<1x2x1xf32>, %b: tensor<1x2x1xi32>, %c: tensor<1x2x1xf32>, %d: tensor<2x2xi32>, %e: tensor<1x1x1x32xf32>, %f: tensor<1x1x1x32xf32>, %g: tensor<1x1x32x1xf32>) {
  // expected-error @+1 {{names layer 1}}
  %0 = "ttir.moe_compute"(%a, %b, %c, %d, %e, %f, %g) <{layer_id = 1 : ui32, output_height_shard_dim = 1 : ui32, intermediate_size = 32 : ui32, cluster_axis = 1 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}>
      : (tensor<1x2x1xf32>, tensor<1x2x1xi32>, tensor<1x2x1xf32>, tensor<2x2xi32>, tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>, tensor<1x1x32x1xf32>) -> tensor<1x1x1xf32>
  return
}
