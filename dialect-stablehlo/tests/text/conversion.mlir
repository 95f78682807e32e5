module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>, %arg3: tensor<2x2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) {
    %0 = stablehlo.convert %arg0 : (tensor<2xf32>) -> tensor<2xf8E4M3FN>
    %1 = stablehlo.bitcast_convert %arg0 : (tensor<2xf32>) -> tensor<2x2xui16>
    %2 = stablehlo.bitcast_convert %arg1 : (tensor<3x4xi8>) -> tensor<3xf32>
    %3 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2xf32>
    %4 = stablehlo.uniform_quantize %arg0 : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>
    %5 = stablehlo.uniform_dequantize %arg2 : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2xf32>
    %6 = stablehlo.negate %arg2 : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
    %7 = stablehlo.add %arg3, %arg3 : tensor<2x2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
    %8 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<2x2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>
    %9 = "stablehlo.constant"() <{value = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>
    return
  }
}
