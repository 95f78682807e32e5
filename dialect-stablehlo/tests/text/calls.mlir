module {
  func.func private @same(tensor<2x3xf32>) -> tensor<2x3xf32>
  func.func @f(%arg0: tensor<2x3xf32>) {
    %0 = stablehlo.composite "my.same" %arg0 {composite_attributes = {k = 1 : i64}, decomposition = @same, version = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.composite "my.same" %arg0 ({
      stablehlo.return 
    }) {decomposition = @same} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.custom_call @my.op(%arg0) {api_version = 4 : i32, backend_config = {k = 1 : i64}, called_computations = [@same], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    stablehlo.custom_call @"two words"(%arg0) {backend_config = "", has_side_effect = true, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = []} : (tensor<2x3xf32>) -> ()
    return
  }
}
