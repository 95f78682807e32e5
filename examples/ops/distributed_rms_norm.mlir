// With the residual the row is [1, 7], whose root mean square is 5.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @one_row(
      %x: tensor<1xf32> {example.value = [
        dense<[0.0]> : tensor<1xf32>,
        dense<[6.0]> : tensor<1xf32>]},
      %weight: tensor<1xf32> {example.value = [
        dense<[10.0]> : tensor<1xf32>,
        dense<[5.0]> : tensor<1xf32>]},
      %residual: tensor<1xf32> {example.value = dense<[1.0]> : tensor<1xf32>})
      -> (tensor<1xf32> {example.value = [
        dense<[2.0]> : tensor<1xf32>,
        dense<[7.0]> : tensor<1xf32>]}) {
    %0 = "ttir.distributed_rms_norm"(%x, %weight, %residual) <{cluster_axis = 1 : ui32, epsilon = 0.0 : f32,
        operandSegmentSizes = array<i32: 1, 1, 1>}>
        : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
