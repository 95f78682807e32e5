// Axis 1 groups devices 0 and 1, and devices 2 and 3.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @rows(
      %x: tensor<1xf32> {example.value = [
        dense<[1.0]> : tensor<1xf32>,
        dense<[2.0]> : tensor<1xf32>,
        dense<[3.0]> : tensor<1xf32>,
        dense<[4.0]> : tensor<1xf32>]})
      -> (tensor<1xf32> {example.value = [
        dense<[3.0]> : tensor<1xf32>,
        dense<[3.0]> : tensor<1xf32>,
        dense<[7.0]> : tensor<1xf32>,
        dense<[7.0]> : tensor<1xf32>]}) {
    %0 = "ttir.all_reduce"(%x) <{reduce_type = #ttcore.reduce_type<sum>, cluster_axis = 1 : ui32}>
        : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}

// Rounding to bf16 after each addition would lose every 1.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x3>]>} {
  func.func @rounded_once(
      %x: tensor<1xbf16> {example.value = [
        dense<[256.0]> : tensor<1xbf16>,
        dense<[1.0]> : tensor<1xbf16>,
        dense<[1.0]> : tensor<1xbf16>]})
      -> (tensor<1xbf16> {example.value = dense<[258.0]> : tensor<1xbf16>}) {
    %0 = "ttir.all_reduce"(%x) <{reduce_type = #ttcore.reduce_type<sum>, cluster_axis = 1 : ui32}>
        : (tensor<1xbf16>) -> tensor<1xbf16>
    return %0 : tensor<1xbf16>
  }
}
