// RUN: --canonicalize

// CHECK-NOT: ttir.
// CHECK: return %arg0
func.func @moves_that_cancel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = "ttir.reshape"(%x) <{shape = [6 : i32]}> : (tensor<2x3xf32>) -> tensor<6xf32>
  %b = "ttir.reshape"(%a) <{shape = [2 : i32, 3 : i32]}> : (tensor<6xf32>) -> tensor<2x3xf32>
  %c = "ttir.transpose"(%b) <{dim0 = -1 : si32, dim1 = 0 : si32}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %d = "ttir.permute"(%c) <{permutation = array<i64: 1, 0>}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %e = "ttir.reverse"(%d) <{dimensions = array<i64: 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %f = "ttir.reverse"(%e) <{dimensions = array<i64: 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %g = "ttir.pad"(%f) <{padding = array<i32: 0, 0, 0, 0>, value = 1.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %h = "ttir.repeat"(%g) <{repeat_dimensions = array<i64: 1, 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %i = "ttir.concat"(%h) <{dim = 0 : si32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %i : tensor<2x3xf32>
}

// -----

// CHECK: (%arg0) <{permutation = array<i64: 2, 1, 0>
// CHECK: (%arg1) <{begins = [3 : i32], ends = [8 : i32], step = [4 : i32]
// CHECK: (%arg2) <{broadcast_dimensions = array<i64: 2, 3>
func.func @moves_that_merge(%x: tensor<2x2x2xf32>, %y: tensor<9xf32>, %z: tensor<1x1xf32>) -> (tensor<2x2x2xf32>, tensor<2xf32>, tensor<2x3xf32>) {
  %a = "ttir.permute"(%x) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %b = "ttir.permute"(%a) <{permutation = array<i64: 1, 0, 2>}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %c = "ttir.slice_static"(%y) <{begins = [1 : i32], ends = [9 : i32], step = [2 : i32]}> : (tensor<9xf32>) -> tensor<4xf32>
  %d = "ttir.slice_static"(%c) <{begins = [1 : i32], ends = [4 : i32], step = [2 : i32]}> : (tensor<4xf32>) -> tensor<2xf32>
  %e = "ttir.broadcast"(%z) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x1xf32>) -> tensor<2x1xf32>
  %f = "ttir.broadcast"(%e) <{broadcast_dimensions = array<i64: 1, 3>}> : (tensor<2x1xf32>) -> tensor<2x3xf32>
  return %b, %d, %f : tensor<2x2x2xf32>, tensor<2xf32>, tensor<2x3xf32>
}

// -----

// CHECK: ttir.reshape
// CHECK: ttir.reshape
func.func @a_reshape_that_converts_stays(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "ttir.reshape"(%x) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xf32>) -> tensor<2x2xi32>
  %b = "ttir.reshape"(%a) <{shape = [4 : i32]}> : (tensor<2x2xi32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----

// CHECK: "ttir.concat"(%arg1, %arg0, %arg1)
// CHECK: ttir.slice_static
// CHECK: return %arg0, %1
func.func @concats(%x: tensor<1xf32>, %y: tensor<2xf32>, %none: tensor<0xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %a = "ttir.concat"(%x, %none, %y) <{dim = 0 : si32}> : (tensor<1xf32>, tensor<0xf32>, tensor<2xf32>) -> tensor<3xf32>
  %b = "ttir.concat"(%y, %a) <{dim = -1 : si32}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %whole = "ttir.slice_static"(%b) <{begins = [2 : i32], ends = [3 : i32], step = [1 : i32]}> : (tensor<5xf32>) -> tensor<1xf32>
  %across = "ttir.slice_static"(%b) <{begins = [1 : i32], ends = [3 : i32], step = [1 : i32]}> : (tensor<5xf32>) -> tensor<2xf32>
  return %whole, %across : tensor<1xf32>, tensor<2xf32>
}

// -----

// CHECK: (tensor<4xi64>) -> tensor<4xui8>
// CHECK: return %arg0, %0
func.func @casts_that_merge(%x: tensor<4xbf16>, %n: tensor<4xi64>) -> (tensor<4xbf16>, tensor<4xui8>) {
  %a = "ttir.typecast"(%x) : (tensor<4xbf16>) -> tensor<4xf32>
  %b = "ttir.typecast"(%a) : (tensor<4xf32>) -> tensor<4xbf16>
  %c = "ttir.typecast"(%n) : (tensor<4xi64>) -> tensor<4xi32>
  %d = "ttir.typecast"(%c) : (tensor<4xi32>) -> tensor<4xui8>
  return %b, %d : tensor<4xbf16>, tensor<4xui8>
}

// -----

// CHECK: (tensor<4xbf16>) -> tensor<4xf32>
// CHECK: (tensor<4xi32>) -> tensor<4xf32>
// CHECK: (tensor<4xf32>) -> tensor<4xui8>
func.func @casts_that_round_truncate_or_saturate(%x: tensor<4xf32>, %n: tensor<4xi8>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xui8>) {
  %a = "ttir.typecast"(%x) : (tensor<4xf32>) -> tensor<4xbf16>
  %b = "ttir.typecast"(%a) : (tensor<4xbf16>) -> tensor<4xf32>
  %c = "ttir.typecast"(%x) : (tensor<4xf32>) -> tensor<4xi32>
  %d = "ttir.typecast"(%c) : (tensor<4xi32>) -> tensor<4xf32>
  %e = "ttir.typecast"(%n) : (tensor<4xi8>) -> tensor<4xf32>
  %f = "ttir.typecast"(%e) : (tensor<4xf32>) -> tensor<4xui8>
  return %b, %d, %f : tensor<4xf32>, tensor<4xf32>, tensor<4xui8>
}

// -----

// CHECK: (tensor<?xi16>) -> tensor<3xi32>
func.func @casts_through_a_dynamic_shape(%x: tensor<2xi8>) -> tensor<3xi32> {
  %a = "ttir.typecast"(%x) : (tensor<2xi8>) -> tensor<?xi16>
  %b = "ttir.typecast"(%a) : (tensor<?xi16>) -> tensor<3xi32>
  return %b : tensor<3xi32>
}

// -----

// CHECK: ttir.zeros
// CHECK: ttir.ones
// CHECK: %2 = "ttir.relu"(%arg0)
// CHECK: return %2, %1, %0, %0
func.func @algebra(%x: tensor<4xf32>, %n: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) {
  %a = "ttir.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %b = "ttir.neg"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %c = "ttir.minimum"(%b, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "ttir.relu"(%c) : (tensor<4xf32>) -> tensor<4xf32>
  %e = "ttir.relu"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %same = "ttir.eq"(%n, %n) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %width = "ttir.full"() <{shape = array<i32: 4>, fill_value = 32 : i32}> : () -> tensor<4xi32>
  %gone = "ttir.logical_right_shift"(%n, %width) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %bits = "ttir.bitwise_xor"(%n, %n) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %e, %same, %gone, %bits : tensor<4xf32>, tensor<4xi1>, tensor<4xi32>, tensor<4xi32>
}

// -----

// CHECK: ttir.reciprocal
// CHECK: ttir.reciprocal
// CHECK: ttir.eq
// CHECK: ttir.ne
// CHECK: ttir.bitwise_or
func.func @algebra_that_fails_for_some_numbers(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) {
  %a = "ttir.reciprocal"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %b = "ttir.reciprocal"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %same = "ttir.eq"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %truth = "ttir.logical_and"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %whole = "ttir.bitwise_or"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %b, %same, %truth, %whole : tensor<4xf32>, tensor<4xi1>, tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK: ttir.ones
// CHECK: %1 = "ttir.gt"(%arg1, %arg0)
// CHECK: "ttir.ge"(%arg1, %arg0)
// CHECK: ttir.min
// CHECK: return %1, %0, %3
func.func @logic(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<1xf32>) {
  %two = "ttir.full"() <{shape = array<i32: 1>, fill_value = 2.0 : f32}> : () -> tensor<1xf32>
  %less = "ttir.lt"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %kept = "ttir.logical_and"(%less, %two) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %always = "ttir.logical_or"(%x, %two) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %at_most = "ttir.le"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %all = "ttir.prod"(%at_most) <{keep_dim = true}> : (tensor<4xf32>) -> tensor<1xf32>
  return %kept, %always, %all : tensor<4xf32>, tensor<4xf32>, tensor<1xf32>
}

// -----

// CHECK: "ttir.relu6"(%arg0)
// CHECK: "ttir.broadcast"(%arg1)
// CHECK: ttir.clamp_tensor
func.func @clamps(%x: tensor<4xf32>, %top: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %low = "ttir.zeros"() <{shape = array<i32: 1>}> : () -> tensor<1xf32>
  %high = "ttir.constant"() <{value = dense<9.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %a = "ttir.clamp_tensor"(%x, %low, %high) : (tensor<4xf32>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %b = "ttir.clamp_scalar"(%a) <{min = -1.0 : f32, max = 6.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  %c = "ttir.clamp_tensor"(%x, %low, %top) : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %b, %c : tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK: ttir.clamp_scalar
// CHECK: ttir.clamp_scalar
func.func @clamps_that_do_not_overlap(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "ttir.clamp_scalar"(%x) <{min = -2.0 : f32, max = -1.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  %b = "ttir.clamp_scalar"(%a) <{min = 1.0 : f32, max = 2.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----

// CHECK: dense<[[5, 15], [10, 20]]>
// CHECK-NOT: ttir.
func.func @constants(%x: tensor<2x5xf32>) -> tensor<2x2xi32> {
  %list = "ttir.constant"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %turned = "ttir.permute"(%list) <{permutation = array<i64: 1, 0>}> : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %size = "ttir.get_dimension_size"(%x) <{dimension = 1 : i32}> : (tensor<2x5xf32>) -> tensor<1xi32>
  %scaled = "ttir.multiply"(%turned, %size) : (tensor<2x2xi32>, tensor<1xi32>) -> tensor<2x2xi32>
  return %scaled : tensor<2x2xi32>
}

// -----

// CHECK: fill_value = 3.0
// CHECK: dense<-4294967298>
func.func @splats() -> (tensor<f32>, tensor<2xi64>) {
  %half = "ttir.constant"() <{value = dense<0.5> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %total = "ttir.sum"(%half) <{keep_dim = false}> : (tensor<2x3xf32>) -> tensor<f32>
  %wide = "ttir.constant"() <{value = dense<4294967298> : tensor<2xi64>}> : () -> tensor<2xi64>
  %minus = "ttir.neg"(%wide) : (tensor<2xi64>) -> tensor<2xi64>
  return %total, %minus : tensor<f32>, tensor<2xi64>
}

// -----

// CHECK: ttir.broadcast
// CHECK: ttir.typecast
func.func @constants_that_stay() -> (tensor<4x2xi32>, tensor<1x2xui8>) {
  %row = "ttir.constant"() <{value = dense<[[300, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %rows = "ttir.broadcast"(%row) <{broadcast_dimensions = array<i64: 4, 1>}> : (tensor<1x2xi32>) -> tensor<4x2xi32>
  %bytes = "ttir.typecast"(%row) : (tensor<1x2xi32>) -> tensor<1x2xui8>
  return %rows, %bytes : tensor<4x2xi32>, tensor<1x2xui8>
}

// -----

// CHECK: "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}>
// CHECK-NOT: ttir.
func.func @products(%x: tensor<2x2x3x2xf32>, %y: tensor<2x2x3x2xf32>) -> tensor<2x2x3x3xf32> {
  %a = "ttir.reshape"(%x) <{shape = [4 : i32, 3 : i32, 2 : i32]}> : (tensor<2x2x3x2xf32>) -> tensor<4x3x2xf32>
  %b = "ttir.reshape"(%y) <{shape = [4 : i32, 3 : i32, 2 : i32]}> : (tensor<2x2x3x2xf32>) -> tensor<4x3x2xf32>
  %c = "ttir.linear"(%a, %b) <{transpose_b = true}> : (tensor<4x3x2xf32>, tensor<4x3x2xf32>) -> tensor<4x3x3xf32>
  %d = "ttir.reshape"(%c) <{shape = [2 : i32, 2 : i32, 3 : i32, 3 : i32]}> : (tensor<4x3x3xf32>) -> tensor<2x2x3x3xf32>
  return %d : tensor<2x2x3x3xf32>
}

// -----

// CHECK: ttir.reshape
// CHECK: ttir.matmul
// CHECK: ttir.reshape
func.func @products_whose_batches_broadcast(%x: tensor<1x1x2x2x2xf32>, %y: tensor<1x1x2x2x2xf32>) -> tensor<1x1x4x2x2xf32> {
  %a = "ttir.reshape"(%x) <{shape = [2 : i32, 1 : i32, 2 : i32, 2 : i32]}> : (tensor<1x1x2x2x2xf32>) -> tensor<2x1x2x2xf32>
  %b = "ttir.reshape"(%y) <{shape = [1 : i32, 2 : i32, 2 : i32, 2 : i32]}> : (tensor<1x1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %c = "ttir.matmul"(%a, %b) : (tensor<2x1x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  %d = "ttir.reshape"(%c) <{shape = [1 : i32, 1 : i32, 4 : i32, 2 : i32, 2 : i32]}> : (tensor<2x2x2x2xf32>) -> tensor<1x1x4x2x2xf32>
  return %d : tensor<1x1x4x2x2xf32>
}

// -----

// CHECK: "ttir.embedding"(%arg0, %arg1)
// CHECK-NOT: ttir.
func.func @lookup(%ids: tensor<3xi32>, %table: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %a = "ttir.reshape"(%ids) <{shape = [3 : i32, 1 : i32]}> : (tensor<3xi32>) -> tensor<3x1xi32>
  %b = "ttir.embedding"(%a, %table) : (tensor<3x1xi32>, tensor<4x2xf32>) -> tensor<3x1x2xf32>
  %c = "ttir.reshape"(%b) <{shape = [3 : i32, 2 : i32]}> : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
  return %c : tensor<3x2xf32>
}

// -----

// CHECK: ttir.zeros
// CHECK: return %arg0, %0
func.func @windows_and_choices_of_one(%x: tensor<1x2x2x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xi32>) {
  %a = "ttir.max_pool2d"(%x) <{kernel = 1 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}> : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %b = "ttir.avg_pool2d"(%a) <{kernel = 1 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}> : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %best, %at = "ttir.topk"(%b) <{k = 1 : i32}> : (tensor<1x2x2x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xi32>)
  return %best, %at : tensor<1x2x2x1xf32>, tensor<1x2x2x1xi32>
}

// -----

// CHECK-NOT: ttir.
// CHECK: return %arg0
func.func @shards_of_one_device(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "ttir.mesh_shard"(%x) <{shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<full_to_shard>, shard_shape = array<i64: 1, 1>, shard_dims = array<i64: 0, 1>}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %a : tensor<2x2xf32>
}

// -----

// CHECK: ttir.reshape
// CHECK: ttir.transpose
func.func @dynamic_shapes_stay(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %a = "ttir.reshape"(%x) <{shape = [-1 : i32, 2 : i32]}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %b = "ttir.transpose"(%a) <{dim0 = 0 : si32, dim1 = 1 : si32}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %b : tensor<?x?xf32>
}

// -----

// CHECK: ttir.permute
// CHECK: ttir.broadcast
// CHECK: ttir.paged_update_cache
// CHECK: ttir.update_cache
func.func @cache_updates(%cache: tensor<3x2x4x2xf32>, %tokens: tensor<1x2x2x2xf32>, %at: tensor<1xi32>) -> tensor<3x2x4x2xf32> {
  "ttir.update_cache"(%cache, %tokens, %at) <{batch_offset = 0 : i32}> : (tensor<3x2x4x2xf32>, tensor<1x2x2x2xf32>, tensor<1xi32>) -> ()
  "ttir.update_cache"(%cache, %tokens, %at) <{batch_offset = 1 : i32}> : (tensor<3x2x4x2xf32>, tensor<1x2x2x2xf32>, tensor<1xi32>) -> ()
  return %cache : tensor<3x2x4x2xf32>
}

// -----

// CHECK: ttir.fill_cache
// CHECK: ttir.neg
func.func @a_written_constant_is_not_folded(%tokens: tensor<1x1x1x2xf32>) -> tensor<1x1x2x2xf32> {
  %cache = "ttir.zeros"() <{shape = array<i32: 1, 1, 2, 2>}> : () -> tensor<1x1x2x2xf32>
  "ttir.fill_cache"(%cache, %tokens) <{batch_offset = 0 : i32}> : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>) -> ()
  %minus = "ttir.neg"(%cache) : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %minus : tensor<1x1x2x2xf32>
}

// -----

!metal = tensor<2x2xf32, "metal">
// CHECK-NOT: ttir.
// CHECK: return %arg0
func.func @layout_casts(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = ttir.ttnn_metal_layout_cast %x : tensor<2x2xf32> -> !metal
  %b = ttir.ttnn_metal_layout_cast %a : !metal -> tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}

// -----
// RUN: --canonicalize
// CHECK: @repeats_and_slices
// CHECK: "ttir.repeat"(%arg0) <{repeat_dimensions = array<i64: 6, 2>}>
// CHECK-NOT: ttir.repeat
// CHECK: ends = [2 : i32, 8 : i32], step = [1 : i32, 6 : i32]
// CHECK-NOT: ttir.slice
// CHECK: return
func.func @repeats_and_slices(%x: tensor<2x9xf32>) -> (tensor<12x18xf32>, tensor<2x2xf32>) {
  %0 = "ttir.repeat"(%x) <{repeat_dimensions = array<i64: 2, 1>}> : (tensor<2x9xf32>) -> tensor<4x9xf32>
  %1 = "ttir.repeat"(%0) <{repeat_dimensions = array<i64: 3, 2>}> : (tensor<4x9xf32>) -> tensor<12x18xf32>
  %2 = "ttir.slice_static"(%x) <{begins = [0 : i32, 1 : i32], ends = [2 : i32, 9 : i32], step = [1 : i32, 2 : i32]}> : (tensor<2x9xf32>) -> tensor<2x4xf32>
  %3 = "ttir.slice_static"(%2) <{begins = [0 : i32, 0 : i32], ends = [2 : i32, 4 : i32], step = [1 : i32, 3 : i32]}> : (tensor<2x4xf32>) -> tensor<2x2xf32>
  return %1, %3 : tensor<12x18xf32>, tensor<2x2xf32>
}

// Only dimensions of size 1 may change places unseen.
// CHECK: @permute_of_ones
// CHECK: "ttir.permute"(%arg1)
// CHECK: return %arg0
func.func @permute_of_ones(%x: tensor<1x3x1xf32>, %y: tensor<2x2x1xf32>) -> (tensor<1x3x1xf32>, tensor<2x2x1xf32>) {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 1, 0>}> : (tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  %1 = "ttir.permute"(%y) <{permutation = array<i64: 1, 0, 2>}> : (tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  return %0, %1 : tensor<1x3x1xf32>, tensor<2x2x1xf32>
}

// CHECK: @permute_at_lower_rank
// CHECK: shape = [2 : i32, 3 : i32]
// CHECK: array<i64: 1, 0>
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @permute_at_lower_rank(%x: tensor<6xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [1 : i32, 1 : i32, 2 : i32, 3 : i32]}> : (tensor<6xf32>) -> tensor<1x1x2x3xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 1, 0, 3, 2>}> : (tensor<1x1x2x3xf32>) -> tensor<1x1x3x2xf32>
  %2 = "ttir.reshape"(%1) <{shape = [3 : i32, 2 : i32]}> : (tensor<1x1x3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// The third would lose its broadcast.
// CHECK: @known_choices
// CHECK: ttir.where
// CHECK-NOT: ttir.where
// CHECK: return %arg0, %arg1, %
func.func @known_choices(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %row: tensor<1x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = "ttir.constant"() <{value = dense<-2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "ttir.constant"() <{value = dense<false> : tensor<2x3xi1>}> : () -> tensor<2x3xi1>
  %2 = "ttir.where"(%0, %x, %y) : (tensor<1xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "ttir.where"(%1, %x, %y) : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = "ttir.where"(%0, %row, %y) : (tensor<1xf32>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2, %3, %4 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK: @truth_of_a_number
// CHECK-NOT: ttir.logical
// CHECK: "ttir.ne"(%arg0
func.func @truth_of_a_number(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.logical_and"(%x, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK: @nothing_to_do
// CHECK-NOT: ttir.
// CHECK: return %arg0, %arg0
func.func @nothing_to_do(%x: tensor<1x3xf32>, %at: tensor<0x3xi32>, %new: tensor<0x3xf32>) -> (tensor<1x3xf32>, tensor<1x3xf32>) {
  %0 = "ttir.scatter"(%x, %at, %new) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<sum>}> : (tensor<1x3xf32>, tensor<0x3xi32>, tensor<0x3xf32>) -> tensor<1x3xf32>
  %1 = "ttir.cumsum"(%x) <{dim = 0 : i64}> : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0, %1 : tensor<1x3xf32>, tensor<1x3xf32>
}

// CHECK: @converting_on_the_way
// CHECK: ttir.neg
func.func @converting_on_the_way(%x: tensor<2xf32>) -> tensor<2xi32> {
  %0 = "ttir.constant"() <{value = dense<1.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "ttir.neg"(%0) : (tensor<2xf32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK: @one_over_zero
// CHECK: ttir.reciprocal
func.func @one_over_zero() -> tensor<2xf32> {
  %0 = "ttir.constant"() <{value = dense<[2.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "ttir.reciprocal"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK: @integer_clamps
// CHECK: "ttir.clamp_scalar"(%arg0) <{max = 5 : i32, min = 1 : i32}>
// CHECK-NOT: clamp
// CHECK: return
func.func @integer_clamps(%x: tensor<8xi32>) -> tensor<8xi32> {
  %0 = "ttir.clamp_scalar"(%x) <{min = -3 : i32, max = 5 : i32}> : (tensor<8xi32>) -> tensor<8xi32>
  %1 = "ttir.clamp_scalar"(%0) <{min = 1 : i32, max = 9 : i32}> : (tensor<8xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// The last has a stride.
// CHECK: @pointwise_convolutions
// CHECK: ttir.linear
// CHECK: ttir.matmul
// CHECK: ttir.conv3d
// CHECK-NOT: ttir.conv3d
// CHECK: return
func.func @pointwise_convolutions(%x: tensor<1x2x1x2x3xf32>, %w: tensor<4x3x1x1x1xf32>, %b: tensor<1x1x1x1x4xf32>) -> (tensor<1x2x1x2x4xf32>, tensor<1x2x1x2x4xf32>, tensor<1x1x1x1x4xf32>) {
  %0 = "ttir.conv3d"(%x, %w, %b) <{stride = 1 : i32, padding = 0 : i32, groups = 1 : i32}> : (tensor<1x2x1x2x3xf32>, tensor<4x3x1x1x1xf32>, tensor<1x1x1x1x4xf32>) -> tensor<1x2x1x2x4xf32>
  %1 = "ttir.conv3d"(%x, %w) <{stride = 1 : i32, padding = 0 : i32, groups = 1 : i32}> : (tensor<1x2x1x2x3xf32>, tensor<4x3x1x1x1xf32>) -> tensor<1x2x1x2x4xf32>
  %2 = "ttir.conv3d"(%x, %w) <{stride = 2 : i32, padding = 0 : i32, groups = 1 : i32}> : (tensor<1x2x1x2x3xf32>, tensor<4x3x1x1x1xf32>) -> tensor<1x1x1x1x4xf32>
  return %0, %1, %2 : tensor<1x2x1x2x4xf32>, tensor<1x2x1x2x4xf32>, tensor<1x1x1x1x4xf32>
}

// CHECK: @lookup_between_reshapes
// CHECK: (tensor<4xi32>, tensor<5x2xf32>) -> tensor<4x2xf32>
func.func @lookup_between_reshapes(%at: tensor<2x2xi32>, %table: tensor<5x2xf32>) -> tensor<8xf32> {
  %0 = "ttir.reshape"(%at) <{shape = [4 : i32, 1 : i32]}> : (tensor<2x2xi32>) -> tensor<4x1xi32>
  %1 = "ttir.embedding"(%0, %table) : (tensor<4x1xi32>, tensor<5x2xf32>) -> tensor<4x1x2xf32>
  %2 = "ttir.reshape"(%1) <{shape = [8 : i32]}> : (tensor<4x1x2xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// The stop at bf16 rounds, and stays.
// CHECK: @layouts
// CHECK: ttir.to_layout %arg0
// CHECK: -> tensor<4xbf16>
// CHECK: -> tensor<4xf32>
// CHECK-NOT: f64
// CHECK: return %arg0, %
func.func @layouts(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %wide = ttir.empty() : tensor<4xf64>
  %narrow = ttir.empty() : tensor<4xbf16>
  %same = ttir.empty() : tensor<4xf32>
  %0 = ttir.to_layout %x, %wide : tensor<4xf32> into tensor<4xf64> -> tensor<4xf64>
  %1 = ttir.to_layout %0, %same : tensor<4xf64> into tensor<4xf32> -> tensor<4xf32>
  %2 = ttir.to_layout %x, %narrow : tensor<4xf32> into tensor<4xbf16> -> tensor<4xbf16>
  %3 = ttir.to_layout %2, %same : tensor<4xbf16> into tensor<4xf32> -> tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}
