// It changes nothing.
func.func @values(
    %a: tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>})
    -> (tensor<4x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>}) {
  sdy.sharding_group %a group_id=0 : tensor<4x2xi32>
  return %a : tensor<4x2xi32>
}
