func.func @f(%a: tensor<2xi32>, %b: tensor<0x6xf32>) {
  // expected-error @+1 {{cannot look up rows in the empty}}
  %0 = "ttir.embedding"(%a, %b) : (tensor<2xi32>, tensor<0x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<3xi32>, %b: tensor<2x6xf32>, %c: tensor<2x6xf32>) {
  // expected-error @+1 {{needs a gradient of 3 rows of 6}}
  %0 = "ttir.embedding_backward"(%a, %b, %c) : (tensor<3xi32>, tensor<2x6xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{in dimension 0}}
  %0 = "ttir.gather"(%a, %b) <{dim = 1 : i32}> : (tensor<2x6xf32>, tensor<3x1xi32>) -> tensor<3x1xf32>
  return
}

// -----

func.func @f(%a: tensor<0xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{cannot read the empty dimension 0}}
  %0 = "ttir.gather"(%a, %b) <{dim = 0 : i32}> : (tensor<0xf32>, tensor<1xi32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6xf32>, %b: tensor<1x6xi32>, %c: tensor<2x6xf32>) {
  // expected-error @+1 {{needs one shape for its index and its source}}
  %0 = "ttir.scatter"(%a, %b, %c) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<sum>}> : (tensor<2x6xf32>, tensor<1x6xi32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}
