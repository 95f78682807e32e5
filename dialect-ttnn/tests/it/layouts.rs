//! What a module says about storage, precision and its chip.

use ttir_ttnn::Storage;
use ttir_ttnn::kinds::*;

use crate::verified;

const MODULE: &str = r#"
#host = #ttnn.ttnn_layout<(d0) -> (0, d0), <1x1>, memref<1x8xi32, #ttnn.buffer_type<system_memory>>>
#l1 = #ttnn.buffer_type<l1>
#shards = #ttnn.ttnn_layout<(d0) -> (0, d0), <1x1>, memref<1x1x!ttcore.tile<32x32, bfp_bf4>, #l1>, <width_sharded>>
#rows = #ttnn.ttnn_layout<(d0) -> (0, d0), <1x1>, memref<1x8xbf16, #l1>, <interleaved>>
module {
  ttcore.device_module {
    builtin.module attributes {ttcore.system_desc = #ttcore.system_desc<[{target_triple = "aarch64"}], [{arch = <blackhole>, new = 1}]>} {
      func.func @f(%a: tensor<8xi32, #host>, %b: tensor<8xbf16, #shards>, %c: tensor<8xbf16, #rows>,
                   %d: tensor<8x!ttcore.tile<32x32, bfp_bf8>, #ttnn.ttnn_layout<unheard of>>) {
        %0 = "ttnn.softmax"(%c) <{
          dimension = 0 : si32, compute_config = #ttnn.device_compute_kernel_config<packer_l1_acc = false, math_fidelity = hifi2>
        }> : (tensor<8xbf16, #rows>) -> tensor<8xbf16, #rows>
        return
      }
    }
  }
}"#;

#[test]
fn a_layout_gives_the_storage() {
    let module = verified(MODULE).unwrap();
    let body = module.root().walk().find(|op| op.name() == "func.func").unwrap().body().unwrap();
    let facts = |index| {
        Storage::of(body.argument(index))
            .map(|it| (it.data_type.unwrap(), it.is_tiled, it.is_on_device(), it.is_sharded()))
    };
    assert_eq!(facts(0), Some((DataType::Si32, false, false, false)));
    assert_eq!(facts(1), Some((DataType::BfpBf4, true, true, true)));
    assert_eq!(facts(2), Some((DataType::Bf16, false, true, false)));
    assert_eq!(facts(3), None);
    let data_type =
        |index| Storage::data_type_of(module.context(), body.argument(index).tensor_type().unwrap());
    assert_eq!([data_type(1), data_type(3)], [Some(DataType::BfpBf4), Some(DataType::BfpBf8)]);
}

#[test]
fn any_op_has_a_compute_config_and_a_chip() {
    let module = verified(MODULE).unwrap();
    let softmax = module.root().walk().find(|op| op.name() == "ttnn.softmax").unwrap();
    let given = ComputeConfig {
        math_fidelity: Some(MathFidelity::HiFi2),
        packer_l1_acc: Some(false),
        ..Default::default()
    };
    assert_eq!(ComputeConfig::of(softmax), given);
    assert_eq!(ComputeConfig::of(module.root()), ComputeConfig::default());
    assert_eq!([softmax, module.root()].map(Arch::declared_for), [Some(Arch::Blackhole); 2]);
    assert_eq!(Arch::declared_for(verified("module {}").unwrap().root()), None);
}
