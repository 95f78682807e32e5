#tiles = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, f32>, #ttnn.buffer_type<dram>>, <interleaved>>

func.func @after_the_last_use(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  "ttnn.deallocate"(%x) <{force = false}> : (tensor<5xf32>) -> ()
  return %0 : tensor<5xf32>
}

func.func @too_early(
    %x: tensor<5xf32>)
    -> (tensor<5xf32>)
    attributes {example.error = "but 'ttnn.neg' on line"} {
  "ttnn.deallocate"(%x) <{force = false}> : (tensor<5xf32>) -> ()
  %0 = "ttnn.neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// The view keeps the memory alive.
func.func @shared(
    %x: tensor<2x3xf32, #tiles> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>})
    -> (tensor<1x2x3xf32, #tiles> {example.value = dense<[[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]]> :
        tensor<1x2x3xf32>}) {
  %0 = "ttnn.reshape"(%x) <{shape = [1 : i32, 2 : i32, 3 : i32]}> : (tensor<2x3xf32, #tiles>) -> tensor<1x2x3xf32,
      #tiles>
  "ttnn.deallocate"(%x) <{force = false}> : (tensor<2x3xf32, #tiles>) -> ()
  return %0 : tensor<1x2x3xf32, #tiles>
}

// With `force` it does not.
func.func @forced(
    %x: tensor<2x3xf32, #tiles> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>})
    -> (tensor<1x2x3xf32, #tiles> {example.value = dense<[[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]]> :
        tensor<1x2x3xf32>})
    attributes {example.error = "which shares its memory"} {
  %0 = "ttnn.reshape"(%x) <{shape = [1 : i32, 2 : i32, 3 : i32]}> : (tensor<2x3xf32, #tiles>) -> tensor<1x2x3xf32,
      #tiles>
  "ttnn.deallocate"(%x) <{force = true}> : (tensor<2x3xf32, #tiles>) -> ()
  return %0 : tensor<1x2x3xf32, #tiles>
}

// This reshape changes the rows, so it is a copy.
func.func @copied(
    %x: tensor<2x3xf32, #tiles> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>})
    -> (tensor<3x2xf32, #tiles> {example.value = dense<[[2.0, 0.5], [0.75, 1.75], [0.25, 1.25]]> : tensor<3x2xf32>}) {
  %0 = "ttnn.reshape"(%x) <{shape = [3 : i32, 2 : i32]}> : (tensor<2x3xf32, #tiles>) -> tensor<3x2xf32, #tiles>
  "ttnn.deallocate"(%x) <{force = true}> : (tensor<2x3xf32, #tiles>) -> ()
  return %0 : tensor<3x2xf32, #tiles>
}
