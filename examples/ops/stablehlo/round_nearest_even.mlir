// A tie goes to the even neighbour.
func.func @values(
    %a: tensor<8xf32> {example.value = dense<[-2.5, -1.5, -0.5, 0.49999997, 0.5, 1.5, 2.5, 8.388609e+06]> :
        tensor<8xf32>})
    -> (tensor<8xf32> {example.value = dense<[-2.0, -2.0, -0.0, 0.0, 0.0, 2.0, 2.0, 8.388609e+06]> : tensor<8xf32>}) {
  %0 = "stablehlo.round_nearest_even"(%a) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
