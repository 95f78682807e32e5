func.func @values()
    -> (tensor<5xf32>)
    attributes {example.error = "reads a file"} {
  %0 = "ttnn.load_tensor"() <{file_path = "x.tensorbin"}> : () -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
