// The result is shown by its bits.
func.func @bits(
    %a: tensor<5xf32> {example.value = dense<[1.0, 1.0, 0.0, -1.0, 2.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, 0.0, -1.0, 0.0, 2.0]> : tensor<5xf32>})
    -> (tensor<5xui32> {example.value = dense<[1065353217, 1065353215, 2147483649, 3212836863, 1073741824]> :
        tensor<5xui32>}) {
  %next = "chlo.next_after"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  %0 = stablehlo.bitcast_convert %next : (tensor<5xf32>) -> tensor<5xui32>
  return %0 : tensor<5xui32>
}
