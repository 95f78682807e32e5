func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xcomplex<f32>>)
    attributes {example.error = "complex numbers"} {
  %0 = "chlo.broadcast_complex"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xcomplex<f32>>
  return %0 : tensor<5xcomplex<f32>>
}
