// Ties go to even, what is too large to infinity, and what is too small to zero.
func.func @values(
    %a: tensor<6xf32> {example.value = dense<[1.125, 1.375, -70000.0, 1.0e-06, 0x7FC00000, 3.3]> : tensor<6xf32>})
    -> (tensor<6xf32> {example.value = dense<[1.0, 1.5, 0xFF800000, 0.0, 0x7FC00000, 3.5]> : tensor<6xf32>}) {
  %0 = "stablehlo.reduce_precision"(%a) <{exponent_bits = 5 : i32, mantissa_bits = 2 : i32}> : (tensor<6xf32>) ->
      tensor<6xf32>
  return %0 : tensor<6xf32>
}
