func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{out of range for rank 0}}
  %0 = "ttir.softmax"(%a) <{dimension = 0 : si32}> : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>) {
  // expected-error @+1 {{which are not the last sizes of}}
  %0 = "ttir.layer_norm"(%a) <{normalized_shape = array<i64: 2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{needs the shape [6] for its bias}}
  %0 = "ttir.rms_norm"(%a, %b) <{normalized_shape = array<i64: 6>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<2x6xf32>, tensor<3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>) {
  // expected-error @+1 {{cannot split 6 channels into 4 groups}}
  %0 = "ttir.group_norm"(%a) <{num_groups = 4, channel_dim = 1, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>) {
  // expected-error @+1 {{which holds the samples}}
  %0 = "ttir.group_norm"(%a) <{num_groups = 1, channel_dim = 0, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>, %b: tensor<6xf32>, %c: tensor<6xf32>, %d: tensor<2x3xf32>, %e: tensor<6xf32>) {
  // expected-error @+1 {{needs a value for each of 6 channels}}
  %0 = "ttir.batch_norm_inference"(%a, %b, %c, %d, %e) <{epsilon = 0.0 : f32, dimension = 1 : i32}> : (tensor<2x6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<2x3xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  return
}
