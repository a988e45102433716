// Names and attributes that look like HTML, DOT and format strings.
func.func private @"<img src=x onerror=document.title='hacked'>{a|b}\\N&amp;%1\""(tensor<4xf32>)

func.func @main(%t: tensor<4xf32>, %i: index) -> f32 {
  call @"<img src=x onerror=document.title='hacked'>{a|b}\\N&amp;%1\""(%t)
      {note = "</td></script><script>document.title='hacked'</script>"} : (tensor<4xf32>) -> ()
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}
