// Two of every three positions from 1 on. The last run is short.
func.func @runs(%x: tensor<8xi32> {example.value = dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>})
    -> (tensor<5xi32> {example.value = dense<[11, 12, 14, 15, 17]> : tensor<5xi32>}) {
  %0 = "ttir.index_select"(%x) <{begin = 1 : si32, dim = 0 : si32, length = 2 : si32, stride = 3 : si32}>
      : (tensor<8xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// Without a stride there is one run.
func.func @one_run(%x: tensor<8xi32> {example.value = dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>})
    -> (tensor<3xi32> {example.value = dense<[12, 13, 14]> : tensor<3xi32>}) {
  %0 = "ttir.index_select"(%x) <{begin = 2 : si32, dim = 0 : si32, length = 3 : si32}>
      : (tensor<8xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
