// RUN: --ttir-infer-kv-cache-argument-types
// CHECK: @only_the_cache
// CHECK: {ttcore.kv_cache, ttir.name = "keys"}
// CHECK-NOT: kv_cache
// CHECK: return
func.func @only_the_cache(%x: tensor<1x2x3x4xf32> {ttir.name = "keys"}, %y: tensor<1x2x2x4xf32>) -> tensor<1x2x3x4xf32> {
  "ttir.fill_cache"(%x, %y) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x2x4xf32>) -> ()
  return %x : tensor<1x2x3x4xf32>
}
