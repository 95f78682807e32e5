func.func @values(
    %a: tensor<2x2xf32>,
    %b: tensor<2x2xf32>)
    -> (tensor<2x2xf32>)
    attributes {example.error = "solvers"} {
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a =
      #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
