func.func private @same(tensor<2xf32>) -> tensor<2xf32>
func.func @f(%x: tensor<2xf32>, %p: tensor<i1>, %i: tensor<i32>, %t: !stablehlo.token, %u: tuple<tensor<i32>>) {
  // expected-error @+1 {{needs tensor<i1> for 'pred'}}
  "stablehlo.if"(%i) ({
    stablehlo.return %x : tensor<2xf32>
  }, {
    stablehlo.return %x : tensor<2xf32>
  }) : (tensor<i32>) -> tensor<2xf32>
  // expected-error @+1 {{a branch whose result 0 is tensor<2xf32>}}
  "stablehlo.case"(%i) ({
    stablehlo.return %x : tensor<2xf32>
  }, {
    stablehlo.return %i : tensor<i32>
  }) : (tensor<i32>) -> tensor<2xf32>
  // expected-error @+1 {{needs a branch}}
  "stablehlo.case"(%i) : (tensor<i32>) -> ()
  // expected-error @+1 {{a body whose result 0 is tensor<i1>}}
  stablehlo.while(%a = %p) : tensor<i1> cond {
    stablehlo.return %a : tensor<i1>
  } do {
    stablehlo.return %i : tensor<i32>
  }
  // expected-error @+1 {{a condition whose result 0 is tensor<i1>}}
  stablehlo.while(%a = %i) : tensor<i32> cond {
    stablehlo.return %i : tensor<i32>
  } do {
    stablehlo.return %i : tensor<i32>
  }
  // expected-error @+1 {{cannot take member 1}}
  stablehlo.get_tuple_element %u[1] : (tuple<tensor<i32>>) -> tensor<i32>
  // expected-error @+1 {{needs tuple<tensor<i1>>}}
  "stablehlo.tuple"(%p) : (tensor<i1>) -> tuple<tensor<i32>>
  // expected-error @+1 {{namespace.op}}
  stablehlo.composite "plain" %x {decomposition = @same} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{not a function}}
  stablehlo.composite "my.op" %x {decomposition = @missing} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{needs a string}}
  stablehlo.custom_call @op() {backend_config = {}} : () -> ()
  // expected-error @+1 {{out of range}}
  stablehlo.custom_call @op(%x) {operand_layouts = [dense<1> : tensor<1xindex>], result_layouts = []} : (tensor<2xf32>) -> ()
  // expected-error @+1 {{share the memory}}
  stablehlo.custom_call @op(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2xf32>) -> tensor<i32>
  // expected-error @+1 {{a token as its last result}}
  "stablehlo.infeed"(%t) : (!stablehlo.token) -> tensor<2xf32>
  // expected-error @+1 {{channel of type 1}}
  "stablehlo.send"(%x, %t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}
