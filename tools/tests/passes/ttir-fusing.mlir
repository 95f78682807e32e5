// RUN: --ttir-fusing
// CHECK: @activations
// CHECK: ttir.relu6
// CHECK: ttir.hardsigmoid
// CHECK: ttir.silu
// CHECK: ttir.mish
// CHECK: ttir.gelu
// CHECK-NOT: ttir.multiply
func.func @activations(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %zero = "ttir.constant"() <{value = dense<0.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %one = "ttir.constant"() <{value = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %half = "ttir.constant"() <{value = dense<0.5> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %three = "ttir.constant"() <{value = dense<3.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %six = "ttir.constant"() <{value = dense<6.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %root = "ttir.constant"() <{value = dense<0.707106769> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %r = "ttir.maximum"(%zero, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %r6 = "ttir.minimum"(%r, %six) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %up = "ttir.add"(%x, %three) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %clamped = "ttir.relu6"(%up) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %hs = "ttir.div"(%clamped, %six) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %gate = "ttir.sigmoid"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %silu = "ttir.multiply"(%gate, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %e = "ttir.exp"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %soft = "ttir.log1p"(%e) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %t = "ttir.tanh"(%soft) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %mish = "ttir.multiply"(%x, %t) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %scaled = "ttir.multiply"(%x, %root) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %erf = "ttir.erf"(%scaled) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %twice = "ttir.add"(%erf, %one) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %halved = "ttir.multiply"(%x, %half) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %gelu = "ttir.multiply"(%halved, %twice) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r6, %hs, %silu, %mish, %gelu : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// Zeros that enlarge the result, the gate of another value, and a guard that cuts in too early.
// CHECK: @lookalikes
// CHECK: ttir.maximum
// CHECK: ttir.sigmoid
// CHECK: ttir.tanh
func.func @lookalikes(%x: tensor<1x3xf32>, %y: tensor<1x3xf32>) -> (tensor<2x3xf32>, tensor<1x3xf32>, tensor<1x3xf32>) {
  %zero = "ttir.constant"() <{value = dense<0.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %one = "ttir.constant"() <{value = dense<1.0> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %wide = "ttir.maximum"(%x, %zero) : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %gate = "ttir.sigmoid"(%y) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %gated = "ttir.multiply"(%x, %gate) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  %large = "ttir.gt"(%x, %one) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xi1>
  %e = "ttir.exp"(%x) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %soft = "ttir.log1p"(%e) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %chosen = "ttir.where"(%large, %x, %soft) : (tensor<1x3xi1>, tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  %t = "ttir.tanh"(%chosen) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %early = "ttir.multiply"(%x, %t) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  return %wide, %gated, %early : tensor<2x3xf32>, tensor<1x3xf32>, tensor<1x3xf32>
}

// CHECK: @softmax
// CHECK: "ttir.softmax"(%arg0) <{dimension = 1 : si32, numericStable = true}>
func.func @softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %top = "ttir.max"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  %column = "ttir.reshape"(%top) <{shape = [2 : i32, 1 : i32]}> : (tensor<2xf32>) -> tensor<2x1xf32>
  %shifted = "ttir.subtract"(%x, %column) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %e = "ttir.exp"(%shifted) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %total = "ttir.sum"(%e) <{dim_arg = [-1 : i32], keep_dim = true}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %y = "ttir.div"(%e, %total) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// The sums of the rows divide the columns.
// CHECK: @misaligned_sums
// CHECK-NOT: ttir.softmax
// CHECK: ttir.div
func.func @misaligned_sums(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %e = "ttir.exp"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %total = "ttir.sum"(%e) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x3xf32>) -> tensor<3xf32>
  %y = "ttir.div"(%e, %total) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %y : tensor<3x3xf32>
}

// CHECK: @means
// CHECK: "ttir.mean"(%arg0) <{dim_arg = [3 : i32], keep_dim = true}>
// CHECK: tensor<1x1x6x4xf32>
// CHECK: "ttir.mean"
// CHECK: dim_arg = [2 : i32]
// CHECK: ttir.sum
func.func @means(%x: tensor<1x2x3x4xf32>) -> (tensor<1x2x3x1xf32>, tensor<1x4xf32>, tensor<1x2x4xf32>) {
  %quarter = "ttir.constant"() <{value = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %rows = "ttir.sum"(%x) <{dim_arg = [3 : i32], keep_dim = false}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x3xf32>
  %mean = "ttir.multiply"(%rows, %quarter) : (tensor<1x2x3xf32>, tensor<1xf32>) -> tensor<1x2x3xf32>
  %kept = "ttir.reshape"(%mean) <{shape = [1 : i32, 2 : i32, 3 : i32, 1 : i32]}> : (tensor<1x2x3xf32>) -> tensor<1x2x3x1xf32>
  %pooled = "ttir.mean"(%x) <{dim_arg = [1 : i32, 2 : i32], keep_dim = false}> : (tensor<1x2x3x4xf32>) -> tensor<1x4xf32>
  %columns = "ttir.sum"(%x) <{dim_arg = [2 : i32], keep_dim = false}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x4xf32>
  %scaled = "ttir.multiply"(%columns, %quarter) : (tensor<1x2x4xf32>, tensor<1xf32>) -> tensor<1x2x4xf32>
  return %kept, %pooled, %scaled : tensor<1x2x3x1xf32>, tensor<1x4xf32>, tensor<1x2x4xf32>
}

// CHECK: @rms_norm
// CHECK: "ttir.rms_norm"(%arg0, %arg1) <{epsilon = 2.500000e-01 : f32
// CHECK-NOT: ttir.typecast
// CHECK: return
func.func @rms_norm(%x: tensor<2x4xbf16>, %w: tensor<4xbf16>) -> tensor<2x4xbf16> {
  %epsilon = "ttir.constant"() <{value = dense<0.25> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %wide = "ttir.typecast"(%x) : (tensor<2x4xbf16>) -> tensor<2x4xf32>
  %squares = "ttir.multiply"(%wide, %wide) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %mean = "ttir.mean"(%squares) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<2x4xf32>) -> tensor<2x1xf32>
  %sum = "ttir.add"(%mean, %epsilon) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %scale = "ttir.rsqrt"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %normed = "ttir.multiply"(%wide, %scale) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %narrow = "ttir.typecast"(%normed) : (tensor<2x4xf32>) -> tensor<2x4xbf16>
  %y = "ttir.multiply"(%narrow, %w) : (tensor<2x4xbf16>, tensor<4xbf16>) -> tensor<2x4xbf16>
  return %y : tensor<2x4xbf16>
}

// The mean runs along the first dimension, and the weight varies by row.
// CHECK: @no_rms_norm
// CHECK: ttir.rsqrt
// CHECK: ttir.multiply
// CHECK: "ttir.rms_norm"(%arg0)
// CHECK: ttir.multiply
func.func @no_rms_norm(%x: tensor<3x3xf32>, %w: tensor<3x1xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %epsilon = "ttir.constant"() <{value = dense<0.25> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %squares = "ttir.square"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %mean = "ttir.mean"(%squares) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<3x3xf32>) -> tensor<1x3xf32>
  %sum = "ttir.add"(%mean, %epsilon) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  %scale = "ttir.rsqrt"(%sum) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %y = "ttir.multiply"(%x, %scale) : (tensor<3x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %normed = "ttir.rms_norm"(%x) <{normalized_shape = array<i64: 3>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %z = "ttir.multiply"(%normed, %w) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %y, %z : tensor<3x3xf32>, tensor<3x3xf32>
}

// CHECK: @attention
// CHECK: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2, %arg3)
// CHECK: is_causal = false
// CHECK: scale = 5.000000e-01
// CHECK-NOT: ttir.dot_general
// CHECK: return
func.func @attention(%q: tensor<1x4x2x3xf32>, %k: tensor<1x2x5x3xf32>, %v: tensor<1x2x5x3xf32>, %mask: tensor<1x1x2x5xf32>) -> tensor<1x4x2x3xf32> {
  %half = "ttir.constant"() <{value = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zero = "ttir.constant"() <{value = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %hidden = "ttir.constant"() <{value = dense<0xFF800000> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k5 = "ttir.reshape"(%k) <{shape = [1 : i32, 2 : i32, 1 : i32, 5 : i32, 3 : i32]}> : (tensor<1x2x5x3xf32>) -> tensor<1x2x1x5x3xf32>
  %stretched = "ttir.broadcast"(%k5) <{broadcast_dimensions = array<i64: 1, 1, 2, 1, 1>}> : (tensor<1x2x1x5x3xf32>) -> tensor<1x2x2x5x3xf32>
  %keys = "ttir.reshape"(%stretched) <{shape = [1 : i32, 4 : i32, 5 : i32, 3 : i32]}> : (tensor<1x2x2x5x3xf32>) -> tensor<1x4x5x3xf32>
  %values = "ttir.repeat_interleave"(%v) <{dim = 1 : si32, repeats = 2 : ui32}> : (tensor<1x2x5x3xf32>) -> tensor<1x4x5x3xf32>
  %qk = "ttir.dot_general"(%q, %keys) <{batch_dims_lhs = array<i64: 0, 1>, batch_dims_rhs = array<i64: 0, 1>, contract_dims_lhs = array<i64: 3>, contract_dims_rhs = array<i64: 3>}> : (tensor<1x4x2x3xf32>, tensor<1x4x5x3xf32>) -> tensor<1x4x2x5xf32>
  %scaled = "ttir.multiply"(%qk, %half) : (tensor<1x4x2x5xf32>, tensor<1xf32>) -> tensor<1x4x2x5xf32>
  %scores = "ttir.add"(%scaled, %mask) : (tensor<1x4x2x5xf32>, tensor<1x1x2x5xf32>) -> tensor<1x4x2x5xf32>
  %visible = "ttir.ne"(%scores, %hidden) : (tensor<1x4x2x5xf32>, tensor<1xf32>) -> tensor<1x4x2x5xi1>
  %any = "ttir.reduce_or"(%visible) <{dim_arg = [3 : i32], keep_dim = true}> : (tensor<1x4x2x5xi1>) -> tensor<1x4x2x1xi1>
  %soft = "ttir.softmax"(%scores) <{dimension = 3 : si32}> : (tensor<1x4x2x5xf32>) -> tensor<1x4x2x5xf32>
  %weights = "ttir.where"(%any, %soft, %zero) : (tensor<1x4x2x1xi1>, tensor<1x4x2x5xf32>, tensor<1xf32>) -> tensor<1x4x2x5xf32>
  %y = "ttir.matmul"(%weights, %values) : (tensor<1x4x2x5xf32>, tensor<1x4x5x3xf32>) -> tensor<1x4x2x3xf32>
  return %y : tensor<1x4x2x3xf32>
}

// A key that nothing transposes is no sign of attention.
// CHECK: @two_products
// CHECK: ttir.softmax
func.func @two_products(%q: tensor<1x1x2x3xf32>, %k: tensor<1x1x3x5xf32>, %v: tensor<1x1x5x3xf32>) -> tensor<1x1x2x3xf32> {
  %scores = "ttir.matmul"(%q, %k) : (tensor<1x1x2x3xf32>, tensor<1x1x3x5xf32>) -> tensor<1x1x2x5xf32>
  %weights = "ttir.softmax"(%scores) <{dimension = 3 : si32}> : (tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32>
  %y = "ttir.matmul"(%weights, %v) : (tensor<1x1x2x5xf32>, tensor<1x1x5x3xf32>) -> tensor<1x1x2x3xf32>
  return %y : tensor<1x1x2x3xf32>
}

// CHECK: @biases
// CHECK: "ttir.linear"(%arg0, %arg1, %arg2)
// CHECK: ttir.matmul
// CHECK: ttir.add
func.func @biases(%x: tensor<4x2xf32>, %w: tensor<2x3xf32>, %row: tensor<3xf32>, %column: tensor<3x1xf32>) -> (tensor<2x2x3xf32>, tensor<3x4xf32>) {
  %dot = "ttir.dot_general"(%x, %w) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64: 1>, contract_dims_rhs = array<i64: 0>}> : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %split = "ttir.reshape"(%dot) <{shape = [2 : i32, 2 : i32, 3 : i32]}> : (tensor<4x3xf32>) -> tensor<2x2x3xf32>
  %y = "ttir.add"(%split, %row) : (tensor<2x2x3xf32>, tensor<3xf32>) -> tensor<2x2x3xf32>
  %product = "ttir.matmul"(%x, %w) : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %regrouped = "ttir.reshape"(%product) <{shape = [3 : i32, 4 : i32]}> : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %z = "ttir.add"(%regrouped, %column) : (tensor<3x4xf32>, tensor<3x1xf32>) -> tensor<3x4xf32>
  return %y, %z : tensor<2x2x3xf32>, tensor<3x4xf32>
}

// CHECK: @sliced_columns
// CHECK: "ttir.slice_static"(%arg1)
// CHECK: "ttir.slice_static"(%arg2)
// CHECK: ttir.linear
// CHECK-NOT: ttir.slice_static
// CHECK: return
func.func @sliced_columns(%x: tensor<2x3xf32>, %w: tensor<5x3xf32>, %bias: tensor<5xf32>) -> tensor<2x2xf32> {
  %all = "ttir.linear"(%x, %w, %bias) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<5x3xf32>, tensor<5xf32>) -> tensor<2x5xf32>
  %y = "ttir.slice_static"(%all) <{begins = [0 : i32, 4 : i32], ends = [2 : i32, 0 : i32], step = [1 : i32, -2 : i32]}> : (tensor<2x5xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// The last weight is made after the first product is used.
// CHECK: @shared_left_factor
// CHECK: ttir.permute
// CHECK: ttir.concat
// CHECK: ttir.matmul
// CHECK-NOT: ttir.matmul
// CHECK: return
func.func @shared_left_factor(%x: tensor<2x3xf32>, %a: tensor<3x1xf32>, %b: tensor<3x2xf32>, %c: tensor<4x3xf32>) -> (tensor<2x1xf32>, tensor<2x2xf32>, tensor<2x4xf32>) {
  %q = "ttir.matmul"(%x, %a) : (tensor<2x3xf32>, tensor<3x1xf32>) -> tensor<2x1xf32>
  %used = "ttir.neg"(%q) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %k = "ttir.matmul"(%x, %b) : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %late = "ttir.permute"(%c) <{permutation = array<i64: 1, 0>}> : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %v = "ttir.matmul"(%x, %late) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %used, %k, %v : tensor<2x1xf32>, tensor<2x2xf32>, tensor<2x4xf32>
}

// The last product reads what the write left.
// CHECK: @written_left_factor
// CHECK-NOT: ttir.concat
// CHECK: return
func.func @written_left_factor(%x: tensor<1x1x2x3xf32>, %new: tensor<1x1x2x3xf32>, %w: tensor<3x2xf32>) -> (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) {
  %q = "ttir.matmul"(%x, %w) : (tensor<1x1x2x3xf32>, tensor<3x2xf32>) -> tensor<1x1x2x2xf32>
  %k = "ttir.matmul"(%x, %w) : (tensor<1x1x2x3xf32>, tensor<3x2xf32>) -> tensor<1x1x2x2xf32>
  "ttir.fill_cache"(%x, %new) <{batch_offset = 0 : i32}> : (tensor<1x1x2x3xf32>, tensor<1x1x2x3xf32>) -> ()
  %v = "ttir.matmul"(%x, %w) : (tensor<1x1x2x3xf32>, tensor<3x2xf32>) -> tensor<1x1x2x2xf32>
  return %q, %k, %v : tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>
}

// CHECK: @convolution
// CHECK-NOT: ttir.pad
// CHECK: "ttir.conv2d"(%arg0, %arg1, %
// CHECK: padding = array<i32: 1, 0, 0, 2>
// CHECK-NOT: ttir.add
// CHECK: return
func.func @convolution(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x2x2xf32>, %bias: tensor<2xf32>) -> tensor<1x3x4x2xf32> {
  %padded = "ttir.pad"(%x) <{padding = array<i32: 0, 0, 1, 0, 0, 2, 0, 0>, value = 0.0 : f32}> : (tensor<1x3x3x2xf32>) -> tensor<1x4x5x2xf32>
  %conv = "ttir.conv2d"(%padded, %w) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x4x5x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x3x4x2xf32>
  %late = "ttir.neg"(%bias) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "ttir.add"(%conv, %late) : (tensor<1x3x4x2xf32>, tensor<2xf32>) -> tensor<1x3x4x2xf32>
  return %y : tensor<1x3x4x2xf32>
}

// CHECK: @branches
// CHECK: "ttir.pad"(%arg2)
// CHECK: "ttir.conv2d"
// CHECK-NOT: "ttir.conv2d"
// CHECK: return
func.func @branches(%x: tensor<1x3x3x2xf32>, %v: tensor<2x2x3x3xf32>, %w: tensor<2x2x1x1xf32>, %bias: tensor<1x1x1x2xf32>) -> tensor<1x3x3x2xf32> {
  %large = "ttir.conv2d"(%x, %v) <{dilation = 1 : i32, groups = 1 : i32, padding = 1 : i32, stride = 1 : i32}> : (tensor<1x3x3x2xf32>, tensor<2x2x3x3xf32>) -> tensor<1x3x3x2xf32>
  %small = "ttir.conv2d"(%x, %w, %bias) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x3x3x2xf32>, tensor<2x2x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x3x3x2xf32>
  %y = "ttir.add"(%small, %large) : (tensor<1x3x3x2xf32>, tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32>
  return %y : tensor<1x3x3x2xf32>
}

// The last positions of a sort are in the opposite order to those of a `topk`.
// CHECK: @sorts
// CHECK: ttir.topk
// CHECK: k = 2 : i32, largest = true
// CHECK: ttir.sort
func.func @sorts(%x: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %down, %from = "ttir.sort"(%x) <{descending = true}> : (tensor<2x5xf32>) -> (tensor<2x5xf32>, tensor<2x5xi32>)
  %head = "ttir.slice_static"(%down) <{begins = [0 : i32, 0 : i32], ends = [2 : i32, 2 : i32], step = [1 : i32, 1 : i32]}> : (tensor<2x5xf32>) -> tensor<2x2xf32>
  %up, %unused = "ttir.sort"(%x) : (tensor<2x5xf32>) -> (tensor<2x5xf32>, tensor<2x5xi32>)
  %tail = "ttir.slice_static"(%up) <{begins = [0 : i32, 3 : i32], ends = [2 : i32, 5 : i32], step = [1 : i32, 1 : i32]}> : (tensor<2x5xf32>) -> tensor<2x2xf32>
  return %head, %tail : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----
// RUN: --ttir-fusing="ttnn-enable-conv2d-with-multiply-pattern=true enable-permute-matmul-fusion=true"
// CHECK: @batch_norm
// CHECK: "ttir.conv2d"
// CHECK-NOT: ttir.batch_norm
// CHECK-NOT: ttir.multiply
// CHECK-NOT: ttir.add
// CHECK: return
func.func @batch_norm(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %bias: tensor<1x1x1x2xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %p: tensor<2xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<1x3x3x2xf32> {
  %conv = "ttir.conv2d"(%x, %w, %bias) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x3x3x2xf32>, tensor<2x2x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x3x3x2xf32>
  %variance = "ttir.abs"(%p) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "ttir.batch_norm_inference"(%conv, %p, %p, %p, %variance) <{dimension = 3 : i32, epsilon = 0.5 : f32}> : (tensor<1x3x3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %y : tensor<1x3x3x2xf32>
}

// CHECK: @scale_of_each_run
// CHECK: "ttir.conv2d"
// CHECK: ttir.multiply
func.func @scale_of_each_run(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %scale: tensor<2xf32>) -> tensor<1x3x3x2xf32> {
  %conv = "ttir.conv2d"(%x, %w) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x3x3x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x3x3x2xf32>
  %y = "ttir.multiply"(%conv, %scale) : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %y : tensor<1x3x3x2xf32>
}

// CHECK: @transposes
// CHECK: "ttir.matmul"(%arg0, %arg1) <{transpose_a = true, transpose_b = false}>
func.func @transposes(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %at = "ttir.transpose"(%a) <{dim0 = -1 : si32, dim1 = 0 : si32}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %bt = "ttir.permute"(%b) <{permutation = array<i64: 1, 0>}> : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %y = "ttir.matmul"(%at, %bt) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----
// RUN: --ttir-fusing
// The second query sees no key. Its NaNs must outlive the fusion.
// CHECK: @blind_query
// CHECK: ttir.scaled_dot_product_attention
// CHECK: ttir.where
// CHECK-NOT: ttir.matmul
// CHECK: return
func.func @blind_query(%q: tensor<1x2x2x3xf32>, %k: tensor<1x2x4x3xf32>, %v: tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "ttir.matmul"(%q, %k) <{transpose_b = true}> : (tensor<1x2x2x3xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x4xf32>
  %1 = "ttir.constant"() <{value = dense<[[0.0, 0xFF800000, 1.0, 0.0], [0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<1x2x2x4xf32>, tensor<2x4xf32>) -> tensor<1x2x2x4xf32>
  %3 = "ttir.softmax"(%2) <{dimension = -1 : si32}> : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %4 = "ttir.matmul"(%3, %v) : (tensor<1x2x2x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %4 : tensor<1x2x2x3xf32>
}

// CHECK: @all_hidden_guard
// CHECK: ttir.scaled_dot_product_attention
// CHECK-NOT: ttir.where
// CHECK: return
func.func @all_hidden_guard(%q: tensor<1x2x2x3xf32>, %k: tensor<1x2x4x3xf32>, %v: tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "ttir.matmul"(%q, %k) <{transpose_b = true}> : (tensor<1x2x2x3xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x4xf32>
  %1 = "ttir.constant"() <{value = dense<[[0.0, 0xFF800000, 1.0, 0.0], [0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<1x2x2x4xf32>, tensor<2x4xf32>) -> tensor<1x2x2x4xf32>
  %3 = "ttir.constant"() <{value = dense<0xFF800000> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "ttir.eq"(%2, %3) : (tensor<1x2x2x4xf32>, tensor<1xf32>) -> tensor<1x2x2x4xi1>
  %5 = "ttir.min"(%4) <{dim_arg = [3 : i32], keep_dim = true}> : (tensor<1x2x2x4xi1>) -> tensor<1x2x2x1xi1>
  %6 = "ttir.constant"() <{value = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = "ttir.softmax"(%2) <{dimension = -1 : si32}> : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %8 = "ttir.where"(%5, %6, %7) : (tensor<1x2x2x1xi1>, tensor<1xf32>, tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %9 = "ttir.matmul"(%8, %v) : (tensor<1x2x2x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %9 : tensor<1x2x2x3xf32>
}

// This zeroes a query that still sees some keys.
// CHECK: @any_hidden_guard
// CHECK-NOT: ttir.scaled_dot_product_attention
// CHECK: ttir.softmax
func.func @any_hidden_guard(%q: tensor<1x2x2x3xf32>, %k: tensor<1x2x4x3xf32>, %v: tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "ttir.matmul"(%q, %k) <{transpose_b = true}> : (tensor<1x2x2x3xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x4xf32>
  %1 = "ttir.constant"() <{value = dense<[[0.0, 0xFF800000, 1.0, 0.0], [0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<1x2x2x4xf32>, tensor<2x4xf32>) -> tensor<1x2x2x4xf32>
  %3 = "ttir.constant"() <{value = dense<0xFF800000> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "ttir.eq"(%2, %3) : (tensor<1x2x2x4xf32>, tensor<1xf32>) -> tensor<1x2x2x4xi1>
  %5 = "ttir.max"(%4) <{dim_arg = [3 : i32], keep_dim = true}> : (tensor<1x2x2x4xi1>) -> tensor<1x2x2x1xi1>
  %6 = "ttir.constant"() <{value = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %7 = "ttir.softmax"(%2) <{dimension = -1 : si32}> : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %8 = "ttir.where"(%5, %6, %7) : (tensor<1x2x2x1xi1>, tensor<1xf32>, tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %9 = "ttir.matmul"(%8, %v) : (tensor<1x2x2x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %9 : tensor<1x2x2x3xf32>
}

// CHECK: @zeroed_rows_and_one_key_head
// CHECK: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2)
// CHECK: scale = 2.500000e-01
// CHECK: ttir.where
// CHECK-NOT: ttir.matmul
// CHECK: return
func.func @zeroed_rows_and_one_key_head(%q: tensor<1x2x2x3xf32>, %k: tensor<1x1x4x3xf32>, %v: tensor<1x1x4x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "ttir.constant"() <{value = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "ttir.multiply"(%k, %0) : (tensor<1x1x4x3xf32>, tensor<1xf32>) -> tensor<1x1x4x3xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 1, 3, 2>}> : (tensor<1x1x4x3xf32>) -> tensor<1x1x3x4xf32>
  %3 = "ttir.matmul"(%q, %2) : (tensor<1x2x2x3xf32>, tensor<1x1x3x4xf32>) -> tensor<1x2x2x4xf32>
  %4 = "ttir.typecast"(%3) : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf64>
  %5 = "ttir.softmax"(%4) <{dimension = -1 : si32}> : (tensor<1x2x2x4xf64>) -> tensor<1x2x2x4xf64>
  %6 = "ttir.typecast"(%5) : (tensor<1x2x2x4xf64>) -> tensor<1x2x2x4xf32>
  %7 = "ttir.constant"() <{value = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %8 = "ttir.constant"() <{value = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %9 = "ttir.where"(%7, %6, %8) : (tensor<2x1xi1>, tensor<1x2x2x4xf32>, tensor<1xf32>) -> tensor<1x2x2x4xf32>
  %10 = "ttir.matmul"(%9, %v) : (tensor<1x2x2x4xf32>, tensor<1x1x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %10 : tensor<1x2x2x3xf32>
}

// CHECK: @sink
// CHECK: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2, %arg3)
// CHECK: array<i32: 1, 1, 1, 0, 1>
// CHECK-NOT: ttir.concat
// CHECK: return
func.func @sink(%q: tensor<1x2x2x3xf32>, %k: tensor<1x2x4x3xf32>, %v: tensor<1x2x4x3xf32>, %sink: tensor<1x2x1x1xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "ttir.matmul"(%q, %k) <{transpose_b = true}> : (tensor<1x2x2x3xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x4xf32>
  %1 = "ttir.broadcast"(%sink) <{broadcast_dimensions = array<i64: 1, 1, 2, 1>}> : (tensor<1x2x1x1xf32>) -> tensor<1x2x2x1xf32>
  %2 = "ttir.concat"(%0, %1) <{dim = -1 : si32}> : (tensor<1x2x2x4xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x5xf32>
  %3 = "ttir.softmax"(%2) <{dimension = -1 : si32}> : (tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32>
  %4 = "ttir.slice_static"(%3) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 2 : i32, 4 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x2x5xf32>) -> tensor<1x2x2x4xf32>
  %5 = "ttir.matmul"(%4, %v) : (tensor<1x2x2x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %5 : tensor<1x2x2x3xf32>
}

// CHECK: @heads
// CHECK: ttir.concatenate_heads
// CHECK: tensor<6x8xf32>
// CHECK: ttir.permute
func.func @heads(%x: tensor<2x4x3x2xf32>) -> (tensor<6x8xf32>, tensor<2x12x2xf32>) {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<2x4x3x2xf32>) -> tensor<2x3x4x2xf32>
  %1 = "ttir.reshape"(%0) <{shape = [6 : i32, 8 : i32]}> : (tensor<2x3x4x2xf32>) -> tensor<6x8xf32>
  %2 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<2x4x3x2xf32>) -> tensor<2x3x4x2xf32>
  %3 = "ttir.reshape"(%2) <{shape = [2 : i32, 12 : i32, 2 : i32]}> : (tensor<2x3x4x2xf32>) -> tensor<2x12x2xf32>
  return %1, %3 : tensor<6x8xf32>, tensor<2x12x2xf32>
}

// CHECK: @repeats
// CHECK: "ttir.repeat"(%arg0) <{repeat_dimensions = array<i64: 1, 4>}>
// CHECK: "ttir.repeat_interleave"(%arg1) <{dim = 0 : si32, repeats = 4 : ui32}>
func.func @repeats(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) -> (tensor<2x12xf32>, tensor<4x3xf32>) {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 1 : i32, 3 : i32]}> : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %1 = "ttir.broadcast"(%0) <{broadcast_dimensions = array<i64: 1, 4, 1>}> : (tensor<2x1x3xf32>) -> tensor<2x4x3xf32>
  %2 = "ttir.reshape"(%1) <{shape = [2 : i32, 12 : i32]}> : (tensor<2x4x3xf32>) -> tensor<2x12xf32>
  %3 = "ttir.reshape"(%y) <{shape = [1 : i32, 1 : i32, 3 : i32]}> : (tensor<1x3xf32>) -> tensor<1x1x3xf32>
  %4 = "ttir.broadcast"(%3) <{broadcast_dimensions = array<i64: 1, 4, 1>}> : (tensor<1x1x3xf32>) -> tensor<1x4x3xf32>
  %5 = "ttir.reshape"(%4) <{shape = [4 : i32, 3 : i32]}> : (tensor<1x4x3xf32>) -> tensor<4x3xf32>
  return %2, %5 : tensor<2x12xf32>, tensor<4x3xf32>
}

// A bias that enlarges the product, one behind a reshape that keeps its dimensions, and one behind a reshape that does not.
// CHECK: @wide_biases
// CHECK: "ttir.linear"(%arg0, %arg1, %arg2)
// CHECK: tensor<2x3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<2x3x3xf32>
// CHECK: ttir.matmul
// CHECK: ttir.add
func.func @wide_biases(%x: tensor<2x3x3xf32>, %w: tensor<3x3xf32>, %big: tensor<2x2x3x3xf32>, %row: tensor<9xf32>) -> (tensor<2x2x3x3xf32>, tensor<1x2x3x3xf32>, tensor<2x9xf32>) {
  %0 = "ttir.matmul"(%x, %w) : (tensor<2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x3x3xf32>
  %1 = "ttir.add"(%0, %big) : (tensor<2x3x3xf32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "ttir.matmul"(%x, %w) <{transpose_b = true}> : (tensor<2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x3x3xf32>
  %3 = "ttir.reshape"(%2) <{shape = [1 : i32, 2 : i32, 3 : i32, 3 : i32]}> : (tensor<2x3x3xf32>) -> tensor<1x2x3x3xf32>
  %4 = "ttir.add"(%3, %w) : (tensor<1x2x3x3xf32>, tensor<3x3xf32>) -> tensor<1x2x3x3xf32>
  %5 = "ttir.neg"(%w) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %6 = "ttir.matmul"(%x, %5) : (tensor<2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x3x3xf32>
  %7 = "ttir.reshape"(%6) <{shape = [2 : i32, 9 : i32]}> : (tensor<2x3x3xf32>) -> tensor<2x9xf32>
  %8 = "ttir.add"(%7, %row) : (tensor<2x9xf32>, tensor<9xf32>) -> tensor<2x9xf32>
  return %1, %4, %8 : tensor<2x2x3x3xf32>, tensor<1x2x3x3xf32>, tensor<2x9xf32>
}

// CHECK: @batched_projections
// CHECK: (tensor<2x1x3xf32>, tensor<2x3x6xf32>, tensor<1x6xf32>) -> tensor<2x1x6xf32>
// CHECK-NOT: ttir.linear
// CHECK: return
func.func @batched_projections(%x: tensor<2x1x3xf32>, %u: tensor<2x3x2xf32>, %v: tensor<2x3x2xf32>, %a: tensor<1x2xf32>, %b: tensor<1x2xf32>) -> (tensor<2x1x2xf32>, tensor<2x1x2xf32>, tensor<2x1x2xf32>) {
  %0 = "ttir.linear"(%x, %u, %a) : (tensor<2x1x3xf32>, tensor<2x3x2xf32>, tensor<1x2xf32>) -> tensor<2x1x2xf32>
  %1 = "ttir.linear"(%x, %v, %a) : (tensor<2x1x3xf32>, tensor<2x3x2xf32>, tensor<1x2xf32>) -> tensor<2x1x2xf32>
  %2 = "ttir.linear"(%x, %v, %b) : (tensor<2x1x3xf32>, tensor<2x3x2xf32>, tensor<1x2xf32>) -> tensor<2x1x2xf32>
  return %0, %1, %2 : tensor<2x1x2xf32>, tensor<2x1x2xf32>, tensor<2x1x2xf32>
}

// CHECK: @convolution_weight(%arg0: tensor<1x2x2x1xf32>, %arg1: tensor<1x1x2x2xf32> {ttir.conv2d_weight})
func.func @convolution_weight(%x: tensor<1x2x2x1xf32>, %w: tensor<1x1x2x2xf32>) -> tensor<1x1x1x1xf32> {
  %0 = "ttir.conv2d"(%x, %w) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}> : (tensor<1x2x2x1xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

// -----
// A second run leaves the functions that the first added as they are.
// RUN: --ttir-fusing --ttir-fusing
// Its positions come before its heads.
// CHECK: @rotated_half
// CHECK: array<i64: 0, 2, 1, 3>
// CHECK: composite_name = "rotary_embedding"
// CHECK-NOT: ttir.add
// CHECK: func.func private @rotary_embedding_decomp_1
// CHECK-NOT: composite
// CHECK: return
func.func @rotated_half(%x: tensor<1x3x2x4xf32>, %cos: tensor<1x3x1x4xf32>, %sin: tensor<3x1x4xf32>) -> tensor<1x3x2x4xf32> {
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 2 : i32], ends = [1 : i32, 3 : i32, 2 : i32, 4 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x2x4xf32>) -> tensor<1x3x2x2xf32>
  %1 = "ttir.neg"(%0) : (tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  %2 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 3 : i32, 2 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x2x4xf32>) -> tensor<1x3x2x2xf32>
  %3 = "ttir.concat"(%1, %2) <{dim = -1 : si32}> : (tensor<1x3x2x2xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x4xf32>
  %4 = "ttir.multiply"(%3, %sin) : (tensor<1x3x2x4xf32>, tensor<3x1x4xf32>) -> tensor<1x3x2x4xf32>
  %5 = "ttir.multiply"(%cos, %x) : (tensor<1x3x1x4xf32>, tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  %6 = "ttir.add"(%4, %5) : (tensor<1x3x2x4xf32>, tensor<1x3x2x4xf32>) -> tensor<1x3x2x4xf32>
  return %6 : tensor<1x3x2x4xf32>
}

// CHECK: @halves_in_their_old_order
// CHECK-NOT: composite
// CHECK: return
func.func @halves_in_their_old_order(%x: tensor<1x2x3x4xf32>, %cos: tensor<3x4xf32>, %sin: tensor<3x4xf32>) -> tensor<1x2x3x4xf32> {
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x2xf32>
  %1 = "ttir.neg"(%0) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %2 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 2 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 4 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x2xf32>
  %3 = "ttir.concat"(%1, %2) <{dim = -1 : si32}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %4 = "ttir.multiply"(%3, %sin) : (tensor<1x2x3x4xf32>, tensor<3x4xf32>) -> tensor<1x2x3x4xf32>
  %5 = "ttir.multiply"(%cos, %x) : (tensor<3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %6 = "ttir.add"(%4, %5) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %6 : tensor<1x2x3x4xf32>
}

// CHECK: @pairs_of_halves
// CHECK: composite_name = "rotary_embedding"
// CHECK-NOT: ttir.subtract
// CHECK: @rotary_embedding_decomp_2(
func.func @pairs_of_halves(%x: tensor<2x3x4xf32>, %cos: tensor<3x2xf32>, %sin: tensor<3x2xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32], ends = [2 : i32, 3 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<2x3x4xf32>) -> tensor<2x3x2xf32>
  %1 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 2 : i32], ends = [2 : i32, 3 : i32, 4 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<2x3x4xf32>) -> tensor<2x3x2xf32>
  %2 = "ttir.multiply"(%0, %cos) : (tensor<2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x3x2xf32>
  %3 = "ttir.multiply"(%1, %sin) : (tensor<2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x3x2xf32>
  %4 = "ttir.subtract"(%2, %3) : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %5 = "ttir.multiply"(%0, %sin) : (tensor<2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x3x2xf32>
  %6 = "ttir.multiply"(%cos, %1) : (tensor<3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %7 = "ttir.add"(%5, %6) : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %8 = "ttir.concat"(%4, %7) <{dim = -1 : si32}> : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x4xf32>
  return %8 : tensor<2x3x4xf32>
}

// The table holds any 2x2 matrices, not only rotations.
// CHECK: @neighbours
// CHECK: composite_name = "rotary_embedding"
// CHECK-NOT: ttir.add
// CHECK: @rotary_embedding_decomp_3(
func.func @neighbours(%x: tensor<1x3x2x6xf32>, %table: tensor<1x3x1x3x2x2xf32>) -> tensor<1x3x2x6xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [1 : i32, 3 : i32, 2 : i32, 3 : i32, 2 : i32]}> : (tensor<1x3x2x6xf32>) -> tensor<1x3x2x3x2xf32>
  %1 = "ttir.slice_static"(%table) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 3 : i32, 1 : i32, 3 : i32, 2 : i32, 1 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x1x3x2x2xf32>) -> tensor<1x3x1x3x2x1xf32>
  %2 = "ttir.reshape"(%1) <{shape = [1 : i32, 3 : i32, 1 : i32, 3 : i32, 2 : i32]}> : (tensor<1x3x1x3x2x1xf32>) -> tensor<1x3x1x3x2xf32>
  %3 = "ttir.slice_static"(%0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 3 : i32, 2 : i32, 3 : i32, 1 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x3x1xf32>
  %4 = "ttir.broadcast"(%3) <{broadcast_dimensions = array<i64: 1, 1, 1, 1, 2>}> : (tensor<1x3x2x3x1xf32>) -> tensor<1x3x2x3x2xf32>
  %5 = "ttir.multiply"(%2, %4) : (tensor<1x3x1x3x2xf32>, tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x3x2xf32>
  %6 = "ttir.slice_static"(%table) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32, 0 : i32, 1 : i32], ends = [1 : i32, 3 : i32, 1 : i32, 3 : i32, 2 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x1x3x2x2xf32>) -> tensor<1x3x1x3x2x1xf32>
  %7 = "ttir.reshape"(%6) <{shape = [1 : i32, 3 : i32, 1 : i32, 3 : i32, 2 : i32]}> : (tensor<1x3x1x3x2x1xf32>) -> tensor<1x3x1x3x2xf32>
  %8 = "ttir.slice_static"(%0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32, 1 : i32], ends = [1 : i32, 3 : i32, 2 : i32, 3 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x3x1xf32>
  %9 = "ttir.broadcast"(%8) <{broadcast_dimensions = array<i64: 1, 1, 1, 1, 2>}> : (tensor<1x3x2x3x1xf32>) -> tensor<1x3x2x3x2xf32>
  %10 = "ttir.multiply"(%7, %9) : (tensor<1x3x1x3x2xf32>, tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x3x2xf32>
  %11 = "ttir.add"(%10, %5) : (tensor<1x3x2x3x2xf32>, tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x3x2xf32>
  %12 = "ttir.reshape"(%11) <{shape = [1 : i32, 3 : i32, 2 : i32, 6 : i32]}> : (tensor<1x3x2x3x2xf32>) -> tensor<1x3x2x6xf32>
  return %12 : tensor<1x3x2x6xf32>
}
