// The matrix has three columns.
func.func @columns(%x: tensor<2x3xf32>)
    -> (tensor<1xi32> {example.value = dense<[3]> : tensor<1xi32>}) {
  %0 = "ttir.get_dimension_size"(%x) <{dimension = 1 : i32}> : (tensor<2x3xf32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
