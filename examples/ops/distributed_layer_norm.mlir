// The row [1, 5] has mean 3 and deviation 2.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @one_row(
      %x: tensor<1xf32> {example.value = [
        dense<[1.0]> : tensor<1xf32>,
        dense<[5.0]> : tensor<1xf32>]},
      %weight: tensor<1xf32> {example.value = [
        dense<[2.0]> : tensor<1xf32>,
        dense<[3.0]> : tensor<1xf32>]},
      %bias: tensor<1xf32> {example.value = dense<[10.0]> : tensor<1xf32>})
      -> (tensor<1xf32> {example.value = [
        dense<[8.0]> : tensor<1xf32>,
        dense<[13.0]> : tensor<1xf32>]}) {
    %0 = "ttir.distributed_layer_norm"(%x, %weight, %bias) <{cluster_axis = 1 : ui32, epsilon = 0.0 : f32,
        operandSegmentSizes = array<i32: 1, 1, 1, 0>}>
        : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
