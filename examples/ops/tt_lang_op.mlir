// The module does not say what the kernel computes.
func.func @opaque(
    %x: tensor<2xf32>,
    %y: tensor<2xf32>)
    -> (tensor<2xf32>) attributes {example.error = "opaque kernel"} {
  %0 = ttir.tt_lang_op(%x, %y) {arg_roles = "in,out", kernel_id = "blur", version_tag = "1"}
      : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>)
  return %0 : tensor<2xf32>
}
