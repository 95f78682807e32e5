// A k of 1, a small p or a temperature of 0 leaves only the largest logit.
func.func @one_candidate(
    %logits: tensor<3x3xf32> {example.value = dense<[[1.0, 2.0, 0.0], [2.0, 1.0, 0.0], [0.0, 1.0, 2.0]]> : tensor<3x3xf32>},
    %tokens: tensor<3x3xi32> {example.value = dense<[[10, 11, 12], [20, 21, 22], [30, 31, 32]]> : tensor<3x3xi32>},
    %k: tensor<3xui32> {example.value = dense<[1, 3, 3]> : tensor<3xui32>},
    %p: tensor<3xf32> {example.value = dense<[1.0, 0.1, 1.0]> : tensor<3xf32>},
    %temp: tensor<3xf32> {example.value = dense<[1.0, 1.0, 0.0]> : tensor<3xf32>})
    -> (tensor<3xi32> {example.value = dense<[11, 20, 32]> : tensor<3xi32>}) {
  %0 = "ttir.sampling"(%logits, %tokens, %k, %p, %temp)
      : (tensor<3x3xf32>, tensor<3x3xi32>, tensor<3xui32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// Every backend draws the same tokens.
func.func @seeded(
    %logits: tensor<16x4xf32> {example.value = dense<0.0> : tensor<16x4xf32>},
    %tokens: tensor<16x4xi32>,
    %k: tensor<16xui32> {example.value = dense<4> : tensor<16xui32>},
    %p: tensor<16xf32> {example.value = dense<1.0> : tensor<16xf32>},
    %temp: tensor<16xf32> {example.value = dense<1.0> : tensor<16xf32>})
    -> (tensor<16xi32>) {
  %0 = "ttir.sampling"(%logits, %tokens, %k, %p, %temp) <{seed = 7 : ui32}>
      : (tensor<16x4xf32>, tensor<16x4xi32>, tensor<16xui32>, tensor<16xf32>, tensor<16xf32>) -> tensor<16xi32>
  return %0 : tensor<16xi32>
}
