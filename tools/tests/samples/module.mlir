#loc = loc(unknown)
module {
  func.func @main(%arg0: tensor<2xf32> loc(unknown)) -> tensor<2xf32> {
    %0 = "ttir.relu"(%arg0) : (tensor<2xf32>) -> tensor<2xf32> loc(#loc)
    return %0 : tensor<2xf32> loc(#loc)
  } loc(#loc)
} loc(#loc)
