func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x1x5x8xf32>) {
  // expected-error @+1 {{cannot write 5 positions to a cache of 4}}
  "ttir.fill_cache"(%a, %b) <{batch_offset = 0 : i32}> : (tensor<2x1x4x8xf32>, tensor<1x1x5x8xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<2x1x4x8xf32>) {
  // expected-error @+1 {{cannot write 2 users from 1 on to a cache of 2}}
  "ttir.fill_cache"(%a, %b) <{batch_offset = 1 : i32}> : (tensor<2x1x4x8xf32>, tensor<2x1x4x8xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x1x1x8xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{from -1 on}}
  "ttir.update_cache"(%a, %b, %c) <{batch_offset = -1 : i32}> : (tensor<2x1x4x8xf32>, tensor<1x1x1x8xf32>, tensor<1xi32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x1x2x8xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{or one for each of 2 users}}
  "ttir.update_cache"(%a, %b, %c) <{batch_offset = 0 : i32}> : (tensor<2x1x4x8xf32>, tensor<1x1x2x8xf32>, tensor<3xi32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x2x1x7xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{cannot write 1 heads of 7}}
  "ttir.paged_update_cache"(%a, %b, %c) : (tensor<2x1x4x8xf32>, tensor<1x2x1x7xf32>, tensor<2xi32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x2x1x8xf32>, %c: tensor<2xi32>, %d: tensor<1x2xi32>) {
  // expected-error @+1 {{needs pages for 2 users}}
  "ttir.paged_update_cache"(%a, %b, %c, %d) : (tensor<2x1x4x8xf32>, tensor<1x2x1x8xf32>, tensor<2xi32>, tensor<1x2xi32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2x1x4x8xf32>, %b: tensor<1x1x9x8xf32>, %c: tensor<1x2xi32>) {
  // expected-error @+1 {{cannot write 9 positions to 2 pages of 4}}
  "ttir.paged_fill_cache"(%a, %b, %c) : (tensor<2x1x4x8xf32>, tensor<1x1x9x8xf32>, tensor<1x2xi32>) -> ()
  return
}
