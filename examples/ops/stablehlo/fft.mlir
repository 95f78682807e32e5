func.func @values(
    %a: tensor<4xf32>)
    -> (tensor<3xcomplex<f32>>)
    attributes {example.error = "Fourier"} {
  %0 = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 4>}> : (tensor<4xf32>) ->
      tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}
