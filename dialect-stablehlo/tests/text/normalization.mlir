module {
  func.func @f(%arg0: tensor<3x8xf32>, %arg1: tensor<3xf32>) {
    %0 = "stablehlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<3x8xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3x8xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<3x8xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3x8xf32>, tensor<3xf32>, tensor<3xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg1, %arg1, %arg1, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<3x8xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x8xf32>) -> (tensor<3x8xf32>, tensor<3xf32>, tensor<3xf32>)
    return
  }
}
