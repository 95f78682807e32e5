// The moments become 4.5 and 4, or 6 and 16 once corrected: 8 - 0.5 * (6 / (4 + 2) + 0.25 * 8).
func.func @step(%param: tensor<f32> {example.value = dense<8.0> : tensor<f32>},
    %grad: tensor<f32> {example.value = dense<4.0> : tensor<f32>},
    %first: tensor<f32> {example.value = dense<5.0> : tensor<f32>},
    %second: tensor<f32> {example.value = dense<0.0> : tensor<f32>})
    -> (tensor<f32> {example.value = dense<6.5> : tensor<f32>},
        tensor<f32> {example.value = dense<4.5> : tensor<f32>},
        tensor<f32> {example.value = dense<4.0> : tensor<f32>}) {
  %0:3 = "ttir.adamw"(%param, %grad, %first, %second) <{lr = 0.5 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow = 0.25 : f32, beta2_pow = 0.75 : f32, epsilon = 2.0 : f32, weight_decay = 0.25 : f32}>
      : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  return %0#0, %0#1, %0#2 : tensor<f32>, tensor<f32>, tensor<f32>
}

// The largest second moment stays 25, or 100 once corrected: 8 - 0.5 * (6 / (10 + 2) + 0.25 * 8).
func.func @amsgrad(%param: tensor<f32> {example.value = dense<8.0> : tensor<f32>},
    %grad: tensor<f32> {example.value = dense<4.0> : tensor<f32>},
    %first: tensor<f32> {example.value = dense<5.0> : tensor<f32>},
    %second: tensor<f32> {example.value = dense<0.0> : tensor<f32>},
    %largest: tensor<f32> {example.value = dense<25.0> : tensor<f32>})
    -> (tensor<f32> {example.value = dense<6.75> : tensor<f32>},
        tensor<f32> {example.value = dense<4.5> : tensor<f32>},
        tensor<f32> {example.value = dense<4.0> : tensor<f32>},
        tensor<f32> {example.value = dense<25.0> : tensor<f32>}) {
  %0:4 = "ttir.adamw"(%param, %grad, %first, %second, %largest) <{lr = 0.5 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow = 0.25 : f32, beta2_pow = 0.75 : f32, epsilon = 2.0 : f32, weight_decay = 0.25 : f32}>
      : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
}
