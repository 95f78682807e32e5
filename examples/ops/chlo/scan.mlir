// Running sums of the rows, from the last.
func.func @from_the_end(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<2xf32> {example.value = dense<[10.0, 20.0]> : tensor<2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[19.0, 32.0], [18.0, 30.0], [15.0, 26.0]]> : tensor<3x2xf32>},
        tensor<2xf32> {example.value = dense<[19.0, 32.0]> : tensor<2xf32>}) {
  %0:2 = chlo.scan(%a) inits (%b) dimension=0 attributes {is_reverse = true} {
  ^bb0(%x: tensor<2xf32>, %sum: tensor<2xf32>):
    %r = stablehlo.add %x, %sum : tensor<2xf32>
    stablehlo.return %r, %r : tensor<2xf32>, tensor<2xf32>
  } : (tensor<3x2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>)
  return %0#0, %0#1 : tensor<3x2xf32>, tensor<2xf32>
}
