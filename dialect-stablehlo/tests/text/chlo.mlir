module {
  func.func @f(%arg0: tensor<3xf32>, %arg1: tensor<3xi32>, %arg2: tensor<3xcomplex<f32>>, %arg3: tensor<2x1xf32>, %arg4: tensor<3x5xf32>, %arg5: tensor<i1>, %arg6: tensor<3x5x7xf32>, %arg7: tensor<5x7xf32>) {
    %0 = chlo.acos %arg0 : tensor<3xf32> -> tensor<3xf32>
    %1 = chlo.acosh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %2 = chlo.asin %arg0 : tensor<3xf32> -> tensor<3xf32>
    %3 = chlo.asinh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %4 = chlo.atan %arg0 : tensor<3xf32> -> tensor<3xf32>
    %5 = chlo.atanh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %6 = chlo.bessel_i1e %arg0 : tensor<3xf32> -> tensor<3xf32>
    %7 = chlo.conj %arg0 : tensor<3xf32> -> tensor<3xf32>
    %8 = chlo.cosh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %9 = chlo.sinh %arg0 : tensor<3xf32> -> tensor<3xf32>
    %10 = chlo.square %arg0 : tensor<3xf32> -> tensor<3xf32>
    %11 = chlo.tan %arg0 : tensor<3xf32> -> tensor<3xf32>
    %12 = chlo.digamma %arg0 : tensor<3xf32> -> tensor<3xf32>
    %13 = chlo.erf %arg0 : tensor<3xf32> -> tensor<3xf32>
    %14 = chlo.erf_inv %arg0 : tensor<3xf32> -> tensor<3xf32>
    %15 = chlo.erfc %arg0 : tensor<3xf32> -> tensor<3xf32>
    %16 = chlo.lgamma %arg0 : tensor<3xf32> -> tensor<3xf32>
    %17 = chlo.is_inf %arg0 : tensor<3xf32> -> tensor<3xi1>
    %18 = chlo.is_neg_inf %arg0 : tensor<3xf32> -> tensor<3xi1>
    %19 = chlo.is_pos_inf %arg0 : tensor<3xf32> -> tensor<3xi1>
    %20 = chlo.next_after %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %21 = chlo.polygamma %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %22 = chlo.zeta %arg0, %arg0 : tensor<3xf32>, tensor<3xf32> -> tensor<3xf32>
    %23 = chlo.broadcast_add %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %24 = chlo.broadcast_subtract %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %25 = chlo.broadcast_multiply %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %26 = chlo.broadcast_divide %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %27 = chlo.broadcast_remainder %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %28 = chlo.broadcast_power %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %29 = chlo.broadcast_atan2 %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %30 = chlo.broadcast_maximum %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %31 = chlo.broadcast_minimum %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %32 = chlo.broadcast_next_after %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %33 = chlo.broadcast_polygamma %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %34 = chlo.broadcast_zeta %arg3, %arg0 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %35 = chlo.broadcast_and %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %36 = chlo.broadcast_or %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %37 = chlo.broadcast_xor %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %38 = chlo.broadcast_shift_left %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %39 = chlo.broadcast_shift_right_arithmetic %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %40 = chlo.broadcast_shift_right_logical %arg1, %arg1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %41 = chlo._asin_acos_kernel %arg2 : tensor<3xcomplex<f32>> -> tensor<3xcomplex<f32>>
    %42 = chlo.mulhi %arg1, %arg1 : tensor<3xi32>, tensor<3xi32> -> tensor<3xi32>
    %43 = chlo.broadcast_complex %arg0, %arg4 {broadcast_dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<3x5xf32>) -> tensor<3x5xcomplex<f32>>
    %44 = chlo.broadcast_compare %arg3, %arg0 {comparison_direction = #chlo<comparison_direction NE>} : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xi1>
    %45 = chlo.broadcast_select %arg5, %arg3, %arg0 : (tensor<i1>, tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %46 = chlo.constant dense<1.500000e+00> : tensor<2xf32>
    %47 = "chlo.constant_like"(%arg0) <{value = 2 : i8}> : (tensor<3xf32>) -> tensor<3xi8>
    %values, %indices = chlo.top_k(%arg4, k = 2) : tensor<3x5xf32> -> (tensor<3x2xf32>, tensor<3x2xi32>)
    %48 = "chlo.ragged_dot"(%arg4, %arg6, %arg1) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<3x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<3x7xf32>
    %49 = "chlo.ragged_dot"(%arg4, %arg7, %arg1) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<3x5xf32>, tensor<5x7xf32>, tensor<3xi32>) -> tensor<3x3x7xf32>
    %50:2 = chlo.scan(%arg4) inits (%arg0) dimension=1 attributes {is_reverse = true} {
    ^bb0(%arg8: tensor<3xf32>, %arg9: tensor<3xf32>):
      stablehlo.return %arg9, %arg8 : tensor<3xf32>, tensor<3xf32>
    } : (tensor<3x5xf32>, tensor<3xf32>) -> (tensor<3x5xf32>, tensor<3xf32>)
    return
  }
}
