module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<i32>) {
    %0 = "stablehlo.if"(%arg1) ({
      stablehlo.return %arg0 : tensor<2xf32>
    }, {
      stablehlo.return %arg0 : tensor<2xf32>
    }) : (tensor<i1>) -> tensor<2xf32>
    %1 = "stablehlo.case"(%arg2) ({
      stablehlo.return %arg0 : tensor<2xf32>
    }, {
      stablehlo.return %arg0 : tensor<2xf32>
    }, {
      stablehlo.return %arg0 : tensor<2xf32>
    }) : (tensor<i32>) -> tensor<2xf32>
    %2:2 = stablehlo.while(%arg3 = %arg1, %arg4 = %arg0) : tensor<i1>, tensor<2xf32> attributes {my.note}
    cond {
      stablehlo.return %arg3 : tensor<i1>
    } do {
      stablehlo.return %arg3, %arg4 : tensor<i1>, tensor<2xf32>
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg1 : tensor<i1>
    } do {
      stablehlo.return 
    }
    %3:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<2xf32>, tensor<i32>
    stablehlo.optimization_barrier()
    %4 = "stablehlo.async_start"(%arg0) ({
    ^bb0(%arg3: tensor<2xf32>):
      %9 = stablehlo.slice %arg3 [0:1] : (tensor<2xf32>) -> tensor<1xf32>
      stablehlo.return %9 : tensor<1xf32>
    }) : (tensor<2xf32>) -> !stablehlo.future<tensor<1xf32>>
    %5 = "stablehlo.async_done"(%4) : (!stablehlo.future<tensor<1xf32>>) -> tensor<1xf32>
    %6 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<2xf32>, tensor<i32>>
    %7 = stablehlo.tuple  : tuple<>
    %8 = stablehlo.get_tuple_element %6[1] : (tuple<tensor<2xf32>, tensor<i32>>) -> tensor<i32>
    return
  }
}
