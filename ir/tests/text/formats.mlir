#dram = #dev.buffer<dram>
#layout = #dev.layout<(d0, d1) -> (d0 * 2, d1), <1x8>, memref<2x!dev.tile<32x32, block8>, #dram>, <even>>
module {
  dev.global @weights = tensor<2xf32> [3]
  func.func @compute(%arg0: tensor<4xf32>, %arg1: tensor<4xi1>) {
    %0 = hlo.compare  LT, %arg0, %arg0 {note = #hlo.gather<offsets = [1], index = 2>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %1 = hlo.compare  EQ, %arg0, %arg0,  TOTAL : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %2 = hlo.join %0, %1, dim = -1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<8xi1>
    hlo.barrier()
    %3 = hlo.barrier %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %4 = hlo.composite "my.thing" %arg0, %3 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    hlo.composite "my.other" %4 ({
      hlo.give %4 : tensor<4xf32>
    }, {
    ^bb0(%arg2: tensor<f32>):
      hlo.give %arg2 : tensor<f32>
    }) : (tensor<4xf32>) -> ()
    hlo.scatter %arg0, %3 at %arg1 from %4, %4
    return
  }
  func.func @drive(%arg0: tensor<2x2xf32, #layout>, %arg1: i1) {
    %0 = dev.open {kernel = #dev.kernel<symbol = @k, cores = <[#dev.core<0, 1>]>, args = []>, offset = #dev<offset 0x8>}
    %1 = dev.queue %0, 4
    %2 = dev.pop %1 : <4xf32> -> f32
    %3 = dev.move %arg0
    %4 = dev.move %3 to l1 scale %3 with <format = bf16, origin = <1, 2>> blocking {retries = 2 : i64}
    %5 = dev.launch @compute
    ins(%3, %4 : tensor<2x2xf32, #layout>, tensor<2x2xf32, #layout>)
    outs(%4 : tensor<2x2xf32, #layout>) : tensor<2xf32>
    dev.host attributes {chip = #dev.chip<pcie | ethernet, #dram>} {
      %6 = dev.open
    }
    dev.host {
    } else {
      %6 = dev.open
    }
    dev.branch %arg1 ? ^bb1 : ^bb2
  ^bb1:  // pred: ^bb0
    dev.switch[^bb2]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  }
}
