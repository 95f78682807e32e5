func.func @values(
    %a: tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>})
    -> (tensor<4x2xi32> {example.value = dense<[[-1, -2], [-3, -4], [-5, -6], [-7, -8]]> : tensor<4x2xi32>}) {
  %0 = sdy.named_computation<"negate">(%a) (%x: tensor<4x2xi32>) {
    %r = stablehlo.negate %x : tensor<4x2xi32>
    sdy.return %r : tensor<4x2xi32>
  } : (tensor<4x2xi32>) -> tensor<4x2xi32>
  return %0 : tensor<4x2xi32>
}
