#dram = #dev.buffer<dram>
#layout = #dev.layout<(d0, d1) -> (d0 * 2, d1), <1x8>, memref<2x!dev.tile<32x32, block8>, #dram>, <even>>
module {
  hlo.grid @grid = <["x"=2, "y"=4]>
  dev.global @weights = tensor<2xf32> [3]
  func.func @compute(%arg0: tensor<4xf32>, %arg1: tensor<4xi1>) {
    %0 = hlo.constant dense<1.000000e+00> : tensor<f32>
    %1 = hlo.add %arg0, %arg0 {note = #hlo.gather<offsets = [1], index = 2>} : tensor<4xf32>
    %2 = hlo.add %1, %0 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %3 = hlo.compare  LT, %1, %2 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %4 = hlo.compare  EQ, %1, %2,  TOTAL : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %5 = hlo.join %3, %4, dim = -1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<8xi1>
    %6 = hlo.dot %1, %2, over = [0] x [0], precision = [LOW, HIGH] : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
    %7 = hlo.slice %1 [1:3] : (tensor<4xf32>) -> tensor<2xf32>
    %values, %indices = hlo.top(%1, k = 2, stable = false) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
    hlo.barrier()
    %8 = hlo.barrier %7 : (tensor<2xf32>) -> tensor<2xf32>
    %9 = hlo.composite "my.thing" %7, %8 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    hlo.composite "my.other" %9 ({
      hlo.give %9 : tensor<2xf32>
    }, {
    ^bb0(%arg2: tensor<f32>):
      hlo.give %arg2 : tensor<f32>
    }) : (tensor<2xf32>) -> ()
    %10 = hlo.reduce(%1 from %0) applies hlo.add over [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %11 = hlo.while(%arg2 = %10) : tensor<f32>
    test {
      hlo.give %arg1 : tensor<4xi1>
    } do {
      hlo.give %arg2 : tensor<f32>
    }
    %12 = hlo.manual(%1) as=<@grid, [{"x", ?}, {}, {?}]> (%arg2: tensor<2xf32>) {
      hlo.give %arg2 : tensor<2xf32>
    } : (tensor<4xf32>) -> tensor<4xf32>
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
