// Products.
func.func @values(
    %x: tensor<2xf32> {example.value = dense<[1.5, -2.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[4.0, 3.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[6.0, -6.0]> : tensor<2xf32>}) {
  %0 = "ttir.multiply"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// (2^31 + 1)^2 = 2^62 + 2^32 + 1, which no float holds.
func.func @exact(
    %x: tensor<1xi64> {example.value = dense<[2147483649]> : tensor<1xi64>},
    %y: tensor<1xi64> {example.value = dense<[2147483649]> : tensor<1xi64>})
    -> (tensor<1xi64> {example.value = dense<[4611686022722355201]> : tensor<1xi64>}) {
  %0 = "ttir.multiply"(%x, %y) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %0 : tensor<1xi64>
}
