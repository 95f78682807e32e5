module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<5x2x3xf32>, %arg3: tensor<2x8x8x4xf32>, %arg4: tensor<3x3x4x6xf32>, %arg5: tensor<2x4x9xf32>, %arg6: tensor<6x2x3xf32>, %arg7: tensor<2x2xi64>, %arg8: tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) {
    %0 = stablehlo.dot %arg0, %arg1, precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %1 = stablehlo.dot_general %arg2, %arg2, batching_dims = [0] x [0], contracting_dims = [2] x [2], precision = [HIGHEST, HIGHEST] : (tensor<5x2x3xf32>, tensor<5x2x3xf32>) -> tensor<5x2x2xf32>
    %2 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [] x [], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3x3xf32>
    %3 = stablehlo.dot_general %arg0, %arg8, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2xf32>
    %4 = stablehlo.einsum %arg2, %arg1, config = "...j,j->..." : (tensor<5x2x3xf32>, tensor<3xf32>) -> tensor<5x2xf32>
    %5 = stablehlo.unary_einsum %arg0, config = "ji" : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %6 = stablehlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
    %7 = stablehlo.convolution(%arg5, %arg6) dim_numbers = [b, f, 0]x[o, i, 0]->[0, b, f], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], rhs_dilate = [3], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x4x9xf32>, tensor<6x2x3xf32>) -> tensor<6x2x6xf32>
    %8 = "stablehlo.dynamic_conv"(%arg3, %arg4, %arg7) <{batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64}> : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>, tensor<2x2xi64>) -> tensor<1x?x?x6xf32>
    return
  }
}
