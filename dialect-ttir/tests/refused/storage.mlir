func.func @f() {
  // expected-error @+1 {{cannot allocate 0 bytes}}
  %0 = "ttir.alloc"() <{address = 0, memory_space = #ttcore.memory_space<l1>, size = 0}> : () -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<4xbf16>) {
  // expected-error @+1 {{needs tensor<4xbf16>}}
  %0 = "ttir.to_layout"(%x, %y) : (tensor<4xf32>, tensor<4xbf16>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{ranked tensors or memrefs}}
  %0 = "ttir.ttnn_metal_layout_cast"(%x) : (f32) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{2 roles for 1 operands}}
  %0 = "ttir.tt_lang_op"(%x) <{arg_roles = "in,out", kernel_id = "k", version_tag = "1"}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{an operand with the role}}
  "ttir.tt_lang_op"(%x) <{arg_roles = "in", kernel_id = "k", version_tag = "1"}> : (tensor<4xf32>) -> ()
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) {
  // expected-error @+1 {{roles first}}
  %0 = "ttir.tt_lang_op"(%x, %y) <{arg_roles = "out,in", kernel_id = "k", version_tag = "1"}>
      : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32>}}
  %0 = "ttir.tt_lang_op"(%x) <{arg_roles = "out", kernel_id = "k", version_tag = "1"}>
      : (tensor<4xf32>) -> tensor<2x3xf32>
  return
}
