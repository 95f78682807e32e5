func.func @unknown(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32>)
    attributes {example.error = "@my.kernel"} {
  %0 = stablehlo.custom_call @my.kernel(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @annotation(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>}) {
  %0 = stablehlo.custom_call @tt.mark_argument(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @erf(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.999593, -0.5204999, 0.0, 0.71115565, 0.9999779]> : tensor<5xf32>}) {
  %0 = stablehlo.custom_call @mhlo.erf(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @topk(
    %a: tensor<3xf32> {example.value = dense<[1.0, 5.0, 3.0]> : tensor<3xf32>})
    -> (tensor<2xf32> {example.value = dense<[5.0, 3.0]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>}) {
  %0:2 = stablehlo.custom_call @mhlo.topk(%a) {mhlo.attributes = {k = 2 : i64}} : (tensor<3xf32>) -> (tensor<2xf32>,
      tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

func.func @gather(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<2x1xi32> {example.value = dense<[[2], [0]]> : tensor<2x1xi32>})
    -> (tensor<2x1xf32> {example.value = dense<[[3.0], [4.0]]> : tensor<2x1xf32>}) {
  %0 = stablehlo.custom_call @tenstorrent.gather_dim(%a, %b) {tt.composite_attributes = {dim = -1 : i64}} :
      (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

func.func @rms_norm(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<3xf32> {example.value = dense<[1.0, 2.0, -1.0]> : tensor<3xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[0.43994135, 1.7597654, -1.319824], [0.7819623, 1.9549056,
        -1.1729434]]> : tensor<2x3xf32>}) {
  %0 = stablehlo.custom_call @tenstorrent.rms_norm(%a, %b) {tt.composite_attributes = {epsilon = 0.5 : f32,
      normalized_shape = dense<3> : tensor<1xi64>}} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @attention(
    %a: tensor<1x2x2x2xf32> {example.value = dense<[[[[0.25, -0.25], [0.5, -1.75]], [[-0.5, 0.5], [1.25, -0.5]]]]> :
        tensor<1x2x2x2xf32>},
    %b: tensor<1x1x2x2xf32> {example.value = dense<[[[[-2.0, 1.0], [0.0, 0.75]]]]> : tensor<1x1x2x2xf32>},
    %c: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.5, -0.25], [1.75, 1.5]]]]> : tensor<1x1x2x2xf32>},
    %d: tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.75, 0.5], [-1.75, 1.25]]]]> : tensor<1x1x2x2xf32>})
    -> (tensor<1x2x2x2xf32> {example.value = dense<[[[[1.1721146, 1.188831], [1.6730092, 1.4585434]], [[0.66258436,
        0.9144685], [1.707026, 1.4768602]]]]> : tensor<1x2x2x2xf32>}) {
  %0 = stablehlo.custom_call @tt.scaled_dot_product_attention(%a, %b, %c, %d) {mhlo.frontend_attributes = {is_causal
      = "False", scale = "0.5"}} : (tensor<1x2x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>,
      tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// The values are the first column of the keys.
func.func @latent_attention(
    %a: tensor<1x2x2x2xf32> {example.value = dense<[[[[0.25, -0.25], [0.5, -1.75]], [[-0.5, 0.5], [1.25, -0.5]]]]> :
        tensor<1x2x2x2xf32>},
    %b: tensor<1x1x2x2xf32> {example.value = dense<[[[[-2.0, 1.0], [0.0, 0.75]]]]> : tensor<1x1x2x2xf32>})
    -> (tensor<1x2x2x1xf32> {example.value = dense<[[[[-2.0], [-0.53143275]], [[-2.0], [-0.27030367]]]]> :
        tensor<1x2x2x1xf32>}) {
  %0 = stablehlo.custom_call @tt.flash_mla_prefill(%a, %b) {mhlo.frontend_attributes = {head_dim_v = "1", is_causal
      = "True", has_value = "False", has_attention_mask = "False"}} : (tensor<1x2x2x2xf32>, tensor<1x1x2x2xf32>) ->
      tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// The position comes before the optional operands here.
func.func @decode(
    %a: tensor<1x1x2x2xf32> {example.value = dense<[[[[0.25, -0.25], [0.5, -1.75]]]]> : tensor<1x1x2x2xf32>},
    %b: tensor<1x1x3x2xf32> {example.value = dense<[[[[-1.0, -0.75], [2.0, 0.25], [1.5, -1.25]]]]> :
        tensor<1x1x3x2xf32>},
    %c: tensor<1x1x3x2xf32> {example.value = dense<[[[[1.0, 2.0], [-1.75, -1.0], [-1.5, -1.0]]]]> :
        tensor<1x1x3x2xf32>},
    %d: tensor<1xi32> {example.value = dense<[1]> : tensor<1xi32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.6155672, 0.23756301], [-0.2537816, 0.63223827]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = stablehlo.custom_call @tt.scaled_dot_product_attention_decode(%a, %b, %c, %d) {mhlo.frontend_attributes =
      {has_attention_mask = "False", has_attention_sink = "False"}} : (tensor<1x1x2x2xf32>, tensor<1x1x3x2xf32>,
      tensor<1x1x3x2xf32>, tensor<1xi32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

func.func @indexer(
    %a: tensor<1x2x2x2xf32> {example.value = dense<[[[[0.25, -0.25], [0.5, -1.75]], [[-0.5, 0.5], [1.25, -0.5]]]]> :
        tensor<1x2x2x2xf32>},
    %b: tensor<1x1x2x2xf32> {example.value = dense<[[[[-2.0, 1.0], [0.0, 0.75]]]]> : tensor<1x1x2x2xf32>},
    %c: tensor<1x2x2x1xf32> {example.value = dense<[[[[-0.75], [-1.75]], [[1.75], [-1.0]]]]> : tensor<1x2x2x1xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[2.625, 0xFF800000], [0.0, 0.0]]]]> : tensor<1x1x2x2xf32>}) {
  %0 = stablehlo.custom_call @tt.indexer_score_dsa(%a, %b, %c) : (tensor<1x2x2x2xf32>, tensor<1x1x2x2xf32>,
      tensor<1x2x2x1xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// The operand keeps its values.
func.func @update_cache(
    %a: tensor<1x1x3x2xf32> {example.value = dense<[[[[-1.0, -0.75], [2.0, 0.25], [1.5, -1.25]]]]> :
        tensor<1x1x3x2xf32>},
    %b: tensor<1x1x1x2xf32> {example.value = dense<[[[[7.0, 8.0]]]]> : tensor<1x1x1x2xf32>},
    %c: tensor<1xi32> {example.value = dense<[2]> : tensor<1xi32>})
    -> (tensor<1x1x3x2xf32> {example.value = dense<[[[[-1.0, -0.75], [2.0, 0.25], [7.0, 8.0]]]]> :
        tensor<1x1x3x2xf32>},
        tensor<1x1x3x2xf32> {example.value = dense<[[[[-1.0, -0.75], [2.0, 0.25], [1.5, -1.25]]]]> :
            tensor<1x1x3x2xf32>}) {
  %0 = stablehlo.custom_call @tt.update_cache(%a, %b, %c) {mhlo.frontend_attributes = {batch_offset = "0"}} :
      (tensor<1x1x3x2xf32>, tensor<1x1x1x2xf32>, tensor<1xi32>) -> tensor<1x1x3x2xf32>
  return %0, %a : tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>
}

func.func @misfit(
    %a: tensor<2x3xf32>,
    %b: tensor<2x3xf32>,
    %c: tensor<2x3xf32>)
    -> (tensor<2x3xf32>)
    attributes {example.error = "is not valid"} {
  %0 = stablehlo.custom_call @tt.scaled_dot_product_attention(%a, %b, %c) : (tensor<2x3xf32>, tensor<2x3xf32>,
      tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  // Devices 0 and 2 hold the upper half, and devices 1 and 3 the lower one. They come back side by side.
  func.func @gspmd(
      %a: tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>})
      -> (tensor<2x2xi32> {example.value = [dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, dense<[[5, 6], [7, 8]]> :
          tensor<2x2xi32>, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, dense<[[5, 6], [7, 8]]> : tensor<2x2xi32>]},
          tensor<2x4xi32> {example.value = dense<[[1, 2, 5, 6], [3, 4, 7, 8]]> : tensor<2x4xi32>}) {
    %marked = stablehlo.custom_call @Sharding(%a) {mhlo.sharding = "{devices=[2,1,2]<=[2,2]T(1,0) last_tile_dim_replicate}"}
        : (tensor<4x2xi32>) -> tensor<4x2xi32>
    %tile = stablehlo.custom_call @SPMDFullToShardShape(%marked) {mhlo.sharding = "{manual}"} : (tensor<4x2xi32>) ->
        tensor<2x2xi32>
    %whole = stablehlo.custom_call @SPMDShardToFullShape(%tile)
        {mhlo.sharding = "{devices=[1,2,2]0,2,1,3 last_tile_dim_replicate}"} : (tensor<2x2xi32>) -> tensor<2x4xi32>
    return %tile, %whole : tensor<2x2xi32>, tensor<2x4xi32>
  }
}
