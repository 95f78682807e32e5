module {
  sdy.mesh @m = <["x"=4, "y"=2]>
  sdy.mesh @reversed = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
  sdy.mesh @one = <[], device_ids=[3]>
  func.func @f(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["a"=8]>, [{"a":(1)2, ?}p1, {?}], replicated={"a":(4)2}>}) {
    %0 = sdy.constant dense<1.000000e+00> : tensor<2xf32>
    %1 = sdy.sharding_constraint %arg0 <@m, [{}, {"y", "x"}]> : tensor<8x8xf32>
    %2 = sdy.reshard %arg0 <@reversed, [{"x"}, {}], replicated={"y"}> : tensor<8x8xf32>
    sdy.sharding_group %arg0 group_id=3 : tensor<8x8xf32>
    %3 = sdy.propagation_barrier %arg0 allowed_direction=BACKWARD : tensor<8x8xf32>
    %4 = stablehlo.negate %arg0 {sdy.sharding = #sdy.sharding_per_value<[<@one, []>]>} : tensor<8x8xf32>
    %5 = sdy.data_flow_edge %4 sharding=<@m, [{?}, {?}]> : tensor<8x8xf32>
    %6 = sdy.func_data_flow_edge %arg1 : tensor<8x8xf32>
    %7 = sdy.all_gather [{"x":(2)2}, {}] %arg0 out_sharding=<@m, [{"x":(1)2}, {}]> : tensor<8x8xf32>
    %8 = sdy.all_slice [{}, {"y"}] %arg0 out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %9 = sdy.all_to_all [{"x"}: 0->1] %arg0 out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
    %10 = sdy.collective_permute %arg0 out_sharding=<@m, [{"y", "x":(1)2}, {}]> : tensor<8x8xf32>
    %11 = sdy.replicated_to_unreduced {"y"} %arg0 out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    %12 = sdy.all_reduce {"y"} %11 out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
    %13 = sdy.reduce_scatter [{"y"}, {}] %11 out_sharding=<@m, [{"x", "y"}, {}]> : tensor<8x8xf32>
    %14 = sdy.sharded_to_unreduced [{"x"}, {}] %arg0 out_sharding=<@m, [{}, {}], unreduced={"x"}> : tensor<8x8xf32>
    %15 = sdy.manual_computation(%arg0) in_shardings=[<@m, [{"x", "y"}, {}]>] out_shardings=[<@m, [{}, {"x"}]>] manual_axes={"x"} (%arg2: tensor<2x8xf32>) {
      %17 = sdy.all_gather [{"y"}, {}] %arg2 out_sharding=<@m, [{}, {}]> : tensor<2x8xf32>
      sdy.return %17 : tensor<2x8xf32>
    } : (tensor<8x8xf32>) -> tensor<2x32xf32>
    %16 = sdy.named_computation<"same">(%arg0) out_shardings=[<@m, [{}, {}]>] (%arg2: tensor<8x8xf32>) {
      sdy.return %arg2 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return
  }
}
