//! Pipelines, recycled memory, and faults.

use ttir_kernels::kernel::{Binary, Kernel, Step};
use ttir_kernels::{Backend, BackendError, Buffer, Reference};
use ttir_tensor::{DType, Number, Scalar};

use super::{TINY, download, layout, load, map, open, program, upload};
use crate::Gpu;
use crate::Tuning::Software;
use crate::shader::Shader;
use crate::space::{Access, Role, Space};

fn add(input: &Buffer, constant: i32) -> Kernel {
    let (constant, sum) = (Step::Const(Number::I32(constant)), Step::Binary(Binary::Add, 0, 1));
    let steps = [load(0, 0, Scalar::I32), (constant, Scalar::I32), (sum, Scalar::I32)];
    map(&[input.len()], program(&steps, &[layout(0, &[1])], &[input]), DType::I32)
}

fn assert_works(gpu: &Gpu) {
    assert_eq!(download(gpu, &gpu.run(add(&upload(gpu, DType::I32, [1, 2]), 5)).unwrap()), [6.0, 7.0]);
}

#[test]
fn other_shapes_and_constants_share_a_pipeline() {
    let Some(gpu) = open(Some(TINY), Software) else { return };
    for len in [1, 2, 300, 5000] {
        gpu.run(add(&upload(&gpu, DType::I32, 0..len), len)).unwrap();
    }
    assert_eq!(gpu.with_device(|device| Ok(device.shaders().len())), Ok(1));
}

#[test]
fn an_upload_does_not_overwrite_what_queued_work_has_yet_to_read() {
    let Some(gpu) = open(None, Software) else { return };
    let results: Vec<_> =
        (0..600).map(|n| gpu.run(add(&upload(&gpu, DType::I32, [n]), 1)).unwrap()).collect();
    let found: Vec<_> = results.iter().flat_map(|result| download(&gpu, result)).collect();
    assert_eq!(found, (1..=600).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn bytes_come_back_at_any_length() {
    for (limits, len) in [(None, 0), (None, 1), (Some(TINY), 30_001), (None, (17 << 20) + 3)] {
        let Some(gpu) = open(limits, Software) else { return };
        let pattern: Vec<u8> = (0..251).collect();
        let bytes = ttir_tensor::Storage::copied(&pattern.repeat(len / 251 + 1)[..len]).unwrap();
        let back = gpu.download(&gpu.upload(DType::U8, &bytes).unwrap()).unwrap();
        assert!(back.bytes() == bytes.bytes(), "{len} bytes");
    }
}

#[test]
fn refused_work_leaves_the_device_usable() {
    let (Some(gpu), Some(other)) = (open(None, Software), open(None, Software)) else { return };
    assert!(matches!(gpu.allocate(DType::F32, usize::MAX), Err(BackendError::OutOfMemory { .. })));
    assert!(matches!(gpu.allocate(DType::F64, 1), Err(BackendError::Unsupported(_))));
    for foreign in [upload(&other, DType::I32, [1]), upload(&Reference, DType::I32, [1])] {
        assert!(matches!(gpu.run(add(&foreign, 1)), Err(BackendError::Unsupported(_))));
    }
    assert_works(&gpu);
}

#[test]
fn a_shader_error_names_its_cause() {
    let Some(gpu) = open(None, Software) else { return };
    let (mut space, mut shader) = (Space::default(), Shader::default());
    space.group("all", Role::Parallel, &[1]);
    space.view("out", &gpu.allocate(DType::F32, 1).unwrap(), Access::Write, &layout(0, &[1]));
    shader.add("@compute @workgroup_size(1) fn main() { undeclared_function(); }");
    let error = gpu.with_device(|device| device.dispatch(&space, shader, 1)).unwrap_err();
    assert!(error.to_string().contains("undeclared_function"), "{error}");
    assert_works(&gpu);
}

#[test]
fn a_lost_device_is_an_error() {
    let Some(gpu) = open(None, Software) else { return };
    let queued = gpu.run(add(&upload(&gpu, DType::I32, [1]), 1)).unwrap();
    gpu.close();
    for error in [gpu.download(&queued).err(), gpu.run(add(&queued, 1)).err(), gpu.finish().err()] {
        assert!(matches!(&error, Some(BackendError::Device(why)) if why.contains("was lost")), "{error:?}");
    }
}
