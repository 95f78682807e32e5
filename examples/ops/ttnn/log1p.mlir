func.func @values(
    %x: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.2231436, 0.4054651, 0.6931472, 1.098612, 2.302585]> : tensor<5xf32>}) {
  %0 = "ttnn.log1p"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
