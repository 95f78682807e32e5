module {
  func.func @f(%arg0: tensor<3x3xf32>, %arg1: tensor<3x8xf32>, %arg2: tensor<3x5xcomplex<f32>>, %arg3: tensor<3xf32>) {
    %0 = stablehlo.cholesky %arg0, lower = true : tensor<3x3xf32>
    %1 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xf32>, tensor<3x8xf32>) -> tensor<3x8xf32>
    %2 = stablehlo.fft %arg2, type = IFFT, length = [3, 5] : (tensor<3x5xcomplex<f32>>) -> tensor<3x5xcomplex<f32>>
    %3 = stablehlo.fft %arg1, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>
    %4 = stablehlo.fft %arg2, type = IRFFT, length = [9] : (tensor<3x5xcomplex<f32>>) -> tensor<3x9xf32>
    return
  }
}
