module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // The rows are cut along y first, so they lie on the devices 0, 2, 1 and 3.
  func.func @each_adds_its_number(
      %a: tensor<4x2xi32> {example.value = dense<[[10, 20], [30, 40], [50, 60], [70, 80]]> : tensor<4x2xi32>})
      -> (tensor<4x2xi32> {example.value = dense<[[10, 20], [32, 42], [51, 61], [73, 83]]> : tensor<4x2xi32>}) {
    %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"y", "x"}, {}]>] out_shardings=[<@mesh, [{"y", "x"}, {}]>]
        manual_axes={"x", "y"} (%x: tensor<1x2xi32>) {
      %id = stablehlo.partition_id : tensor<ui32>
      %mark = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
      %marks = stablehlo.broadcast_in_dim %mark, dims = [] : (tensor<i32>) -> tensor<1x2xi32>
      %r = stablehlo.add %x, %marks : tensor<1x2xi32>
      sdy.return %r : tensor<1x2xi32>
    } : (tensor<4x2xi32>) -> tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}

module {
  sdy.mesh @mesh = <["x"=4], device_ids=[3, 1, 0, 2]>
  // The mesh has its devices in another order, and a factor of an axis cuts each dimension.
  func.func @listed_devices(
      %a: tensor<4x2xi32> {example.value = dense<[[10, 20], [30, 40], [50, 60], [70, 80]]> : tensor<4x2xi32>})
      -> (tensor<4x2xi32> {example.value = dense<[[13, 21], [33, 41], [50, 62], [70, 82]]> : tensor<4x2xi32>}) {
    %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x":(1)2}, {"x":(2)2}]>] out_shardings=[<@mesh,
        [{"x":(1)2}, {"x":(2)2}]>]
        manual_axes={"x"} (%x: tensor<2x1xi32>) {
      %id = stablehlo.partition_id : tensor<ui32>
      %mark = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
      %marks = stablehlo.broadcast_in_dim %mark, dims = [] : (tensor<i32>) -> tensor<2x1xi32>
      %r = stablehlo.add %x, %marks : tensor<2x1xi32>
      sdy.return %r : tensor<2x1xi32>
    } : (tensor<4x2xi32>) -> tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}

module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // Each level cuts along one axis.
  func.func @nested(
      %a: tensor<4x2xi32> {example.value = dense<[[10, 20], [30, 40], [50, 60], [70, 80]]> : tensor<4x2xi32>})
      -> (tensor<4x2xi32> {example.value = dense<[[10, 21], [30, 41], [52, 63], [72, 83]]> : tensor<4x2xi32>}) {
    %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>]
        manual_axes={"x"} (%half: tensor<2x2xi32>) {
      %inner = sdy.manual_computation(%half) in_shardings=[<@mesh, [{}, {"y"}]>] out_shardings=[<@mesh, [{}, {"y"}]>]
          manual_axes={"y"} (%x: tensor<2x1xi32>) {
        %id = stablehlo.partition_id : tensor<ui32>
        %mark = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
        %marks = stablehlo.broadcast_in_dim %mark, dims = [] : (tensor<i32>) -> tensor<2x1xi32>
        %r = stablehlo.add %x, %marks : tensor<2x1xi32>
        sdy.return %r : tensor<2x1xi32>
      } : (tensor<2x2xi32>) -> tensor<2x2xi32>
      sdy.return %inner : tensor<2x2xi32>
    } : (tensor<4x2xi32>) -> tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}
