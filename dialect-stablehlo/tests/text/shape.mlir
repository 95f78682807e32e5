module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<1x3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<?x3xf32>) {
    %0 = stablehlo.broadcast %arg0, sizes = [4] : (tensor<2x3xf32>) -> tensor<4x2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [2, 0] : (tensor<1x3xf32>) -> tensor<3x4x5xf32>
    %2 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
    %3 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %4 = stablehlo.reverse %arg0, dims = [1] : tensor<2x3xf32>
    %5 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
    %6 = stablehlo.concatenate %arg4, %arg1, dim = 0 : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<?x3xf32>
    %7 = stablehlo.pad %arg0, %arg2, low = [1, -1], high = [2, 0], interior = [0, 2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<5x6xf32>
    %8 = stablehlo.slice %arg0 [1:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
    %9 = stablehlo.dynamic_slice %arg0, %arg3, %arg3, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %10 = stablehlo.dynamic_slice %arg2, , sizes = [] : (tensor<f32>) -> tensor<f32>
    %11 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg3, %arg3 : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
    return
  }
}
