func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>) {
  // expected-error @+1 {{needs operands of one shape}}
  %0:3 = "ttir.adamw"(%a, %b, %c, %d) <{lr = 0.5 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow = 0.25 : f32, beta2_pow = 0.75 : f32, epsilon = 2.0 : f32, weight_decay = 0.25 : f32}> : (tensor<2xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>, %d: tensor<f32>, %e: tensor<f32>) {
  // expected-error @+1 {{needs 4 results, but has 3}}
  %0:3 = "ttir.adamw"(%a, %b, %c, %d, %e) <{lr = 0.5 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow = 0.25 : f32, beta2_pow = 0.75 : f32, epsilon = 2.0 : f32, weight_decay = 0.25 : f32}> : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  return
}
