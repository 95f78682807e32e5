module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi1>, %arg3: tensor<2xcomplex<f32>>, %arg4: tensor<f32>, %arg5: tensor<i1>, %arg6: tensor<?xf32>, %arg7: tensor<2xui4>) {
    %0 = stablehlo.abs %arg0 : tensor<2xf32>
    %1 = stablehlo.ceil %arg0 : tensor<2xf32>
    %2 = stablehlo.floor %arg0 : tensor<2xf32>
    %3 = stablehlo.round_nearest_afz %arg0 : tensor<2xf32>
    %4 = stablehlo.round_nearest_even %arg0 : tensor<2xf32>
    %5 = stablehlo.negate %arg0 : tensor<2xf32>
    %6 = stablehlo.sign %arg0 : tensor<2xf32>
    %7 = stablehlo.cbrt %arg0 : tensor<2xf32>
    %8 = stablehlo.cosine %arg0 : tensor<2xf32>
    %9 = stablehlo.exponential %arg0 : tensor<2xf32>
    %10 = stablehlo.exponential_minus_one %arg0 : tensor<2xf32>
    %11 = stablehlo.log %arg0 : tensor<2xf32>
    %12 = stablehlo.log_plus_one %arg0 : tensor<2xf32>
    %13 = stablehlo.logistic %arg0 : tensor<2xf32>
    %14 = stablehlo.rsqrt %arg0 : tensor<2xf32>
    %15 = stablehlo.sine %arg0 : tensor<2xf32>
    %16 = stablehlo.sqrt %arg0 : tensor<2xf32>
    %17 = stablehlo.tan %arg0 : tensor<2xf32>
    %18 = stablehlo.tanh %arg0 : tensor<2xf32>
    %19 = stablehlo.not %arg1 : tensor<2xi32>
    %20 = stablehlo.popcnt %arg1 : tensor<2xi32>
    %21 = stablehlo.count_leading_zeros %arg1 : tensor<2xi32>
    %22 = stablehlo.add %arg0, %arg0 : tensor<2xf32>
    %23 = stablehlo.subtract %arg0, %arg0 : tensor<2xf32>
    %24 = stablehlo.multiply %arg0, %arg0 : tensor<2xf32>
    %25 = stablehlo.divide %arg0, %arg0 : tensor<2xf32>
    %26 = stablehlo.remainder %arg0, %arg0 : tensor<2xf32>
    %27 = stablehlo.power %arg0, %arg0 : tensor<2xf32>
    %28 = stablehlo.atan2 %arg0, %arg0 : tensor<2xf32>
    %29 = stablehlo.maximum %arg0, %arg0 : tensor<2xf32>
    %30 = stablehlo.minimum %arg0, %arg0 : tensor<2xf32>
    %31 = stablehlo.and %arg1, %arg1 : tensor<2xi32>
    %32 = stablehlo.or %arg1, %arg1 : tensor<2xi32>
    %33 = stablehlo.xor %arg1, %arg1 : tensor<2xi32>
    %34 = stablehlo.shift_left %arg1, %arg1 : tensor<2xi32>
    %35 = stablehlo.shift_right_arithmetic %arg1, %arg1 : tensor<2xi32>
    %36 = stablehlo.shift_right_logical %arg1, %arg1 : tensor<2xi32>
    %37 = stablehlo.add %arg7, %arg7 : tensor<2xui4>
    %38 = stablehlo.add %arg0, %arg6 : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %39 = stablehlo.log %arg0 {result_accuracy = #stablehlo.result_accuracy<rtol = 2.500000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
    %40 = stablehlo.abs %arg3 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %41 = stablehlo.real %arg3 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    %42 = stablehlo.imag %arg0 : tensor<2xf32>
    %43 = stablehlo.complex %arg0, %arg0 : tensor<2xcomplex<f32>>
    %44 = stablehlo.complex %arg0, %arg6 : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xcomplex<f32>>
    %45 = stablehlo.is_finite %arg0 : (tensor<2xf32>) -> tensor<2xi1>
    %46 = stablehlo.compare LT, %arg1, %arg1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %47 = stablehlo.compare GE, %arg0, %arg0, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %48 = stablehlo.select %arg2, %arg0, %arg0 : tensor<2xi1>, tensor<2xf32>
    %49 = stablehlo.select %arg5, %arg6, %arg0 : (tensor<i1>, tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
    %50 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<2xf32>
    %51 = stablehlo.clamp %arg4, %arg0, %arg4 : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    return
  }
}
