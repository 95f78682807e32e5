sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  // expected-error @+1 {{not a mesh}}
  sdy.reshard %x <@other, [{}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{sharding of rank 1}}
  sdy.reshard %x <@m, [{}]> : tensor<8x8xf32>
  // expected-error @+1 {{which its mesh lacks}}
  sdy.reshard %x <@m, [{"z"}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{the axis "x" twice}}
  sdy.reshard %x <@m, [{"x"}, {"x":(2)2}]> : tensor<8x8xf32>
  // expected-error @+1 {{no part of an axis}}
  sdy.reshard %x <@m, [{"x":(1)3}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{as many shardings as results}}
  stablehlo.negate %x {sdy.sharding = #sdy.sharding_per_value<[]>} : tensor<8x8xf32>
  // expected-error @+1 {{NONE, FORWARD or BACKWARD}}
  sdy.propagation_barrier %x allowed_direction=BOTH : tensor<8x8xf32>
  // expected-error @+1 {{dimension 0 does not follow}}
  sdy.all_gather [{"y"}, {}] %x out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{length of 2}}
  sdy.all_slice [{"y"}] %x out_sharding=<@m, [{"x", "y"}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{out of range}}
  sdy.all_to_all [{"x"}: 0->2] %x out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
  // expected-error @+1 {{the axis "x" twice}}
  sdy.all_reduce {"x"} %x out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{the 4 parts of dimension 0 into 2}}
  sdy.collective_permute %x out_sharding=<@m, [{"y"}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{to be unreduced}}
  sdy.replicated_to_unreduced {"y"} %x out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  // expected-error @+1 {{argument 0 is tensor<2x8xf32>}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} (%a: tensor<8x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  // expected-error @+1 {{before its other axes}}
  sdy.manual_computation(%x) in_shardings=[<@m, [{"y", "x"}, {}]>] out_shardings=[] manual_axes={"x"} (%a: tensor<2x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
// expected-error @+1 {{two axes called "x"}}
sdy.mesh @twice = <["x"=2, "x"=2]>
// expected-error @+1 {{'device_ids'}}
sdy.mesh @gap = <["x"=2], device_ids=[0, 2]>
sdy.mesh @m = <["x"=2]>
// expected-error @+1 {{gives argument 0 an attribute 'sdy.sharding' that uses the axis "y"}}
func.func private @f(tensor<2xf32> {sdy.sharding = #sdy.sharding<@m, [{"y"}]>})
