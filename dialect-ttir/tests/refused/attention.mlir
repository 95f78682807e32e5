func.func @f(%a: tensor<1x2x3x4xf32>, %b: tensor<1x0x3x4xf32>, %c: tensor<1x0x3x4xf32>) {
  // expected-error @+1 {{cannot share 0 key heads}}
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}>
      : (tensor<1x2x3x4xf32>, tensor<1x0x3x4xf32>, tensor<1x0x3x4xf32>) -> tensor<1x2x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x2x3x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x5x4xf32>) {
  // expected-error @+1 {{a value for each key}}
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}>
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x5x4xf32>) -> tensor<1x2x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x2x3x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x3x4xf32>, %d: tensor<1x1x3x2xf32>) {
  // expected-error @+1 {{its mask to broadcast to [1, 2, 3, 3]}}
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>}>
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x2x3x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x3x4xf32>) {
  // expected-error @+1 {{a window of 0 keys}}
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{sliding_window_size = 0 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}>
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x2x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x3x4xf32>, %d: tensor<1xf32>) {
  // expected-error @+1 {{integers for its positions}}
  %0 = "ttir.scaled_dot_product_attention_decode"(%a, %b, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>}>
      : (tensor<1x1x2x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1xf32>) -> tensor<1x1x2x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x2x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x3x4xf32>, %d: tensor<1xi32>, %e: tensor<3x1xf32>) {
  // expected-error @+1 {{for each of 2 heads}}
  %0 = "ttir.scaled_dot_product_attention_decode"(%a, %b, %c, %d, %e) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 1>}>
      : (tensor<1x1x2x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1xi32>, tensor<3x1xf32>) -> tensor<1x1x2x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x2x4xf32>, %b: tensor<0x1x2x4xf32>, %c: tensor<0x1x2x4xf32>, %d: tensor<1x1xi32>, %e: tensor<1x1x2x4xf32>) {
  // expected-error @+1 {{at least one block}}
  %0 = "ttir.paged_scaled_dot_product_attention_decode"(%a, %b, %c, %d, %e) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 0, 0>}>
      : (tensor<1x1x2x4xf32>, tensor<0x1x2x4xf32>, tensor<0x1x2x4xf32>, tensor<1x1xi32>, tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x1x2x4xf32>, %b: tensor<1x1x2x4xf32>, %c: tensor<1x1xi32>) {
  // expected-error @+1 {{cannot take 5 columns}}
  %0 = "ttir.paged_flash_multi_latent_attention_decode"(%a, %b, %c) <{head_dim_v = 5 : ui32, operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 0, 0>}>
      : (tensor<1x1x2x4xf32>, tensor<1x1x2x4xf32>, tensor<1x1xi32>) -> tensor<1x1x2x5xf32>
  return
}
// -----
func.func @f(%a: tensor<1x2x3x4xf32>, %b: tensor<1x2x3x4xf32>, %c: tensor<1x2x3x4xf32>, %d: tensor<3x3xf32>) {
  // expected-error @+1 {{needs a mask if, and only if}}
  %0 = "ttir.sdpa_fw"(%a, %b, %c, %d)
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<3x3xf32>) -> tensor<1x2x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<1x2x7xf32>) {
  // expected-error @+1 {{7 columns into 3 heads}}
  %0:3 = "ttir.split_query_key_value_and_split_heads"(%a) <{num_heads = 1 : ui32, transpose_key = false}>
      : (tensor<1x2x7xf32>) -> (tensor<1x1x2x4xf32>, tensor<1x1x2x4xf32>, tensor<1x1x2x4xf32>)
  return
}
// -----
func.func @f(%a: tensor<1x0xf32>, %b: tensor<1x0xi32>, %c: tensor<1xui32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{at least one candidate}}
  %0 = "ttir.sampling"(%a, %b, %c, %d, %e)
      : (tensor<1x0xf32>, tensor<1x0xi32>, tensor<1xui32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xi32>
  return
}
