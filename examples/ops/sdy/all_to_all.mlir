module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // A value is the whole tensor, wherever it lies.
  func.func @values(
      %a: tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>})
      -> (tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>}) {
    %laid = sdy.sharding_constraint %a <@mesh, [{"x"}, {}]> : tensor<4x2xi32>
    %0 = sdy.all_to_all [{"x"}: 0->1] %laid out_sharding=<@mesh, [{}, {"x"}]> : tensor<4x2xi32>
    return %0 : tensor<4x2xi32>
  }
}
