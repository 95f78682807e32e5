//! Values on several devices.

use ttir_builder::Result;
use ttir_builder::prelude::*;

use crate::support::*;

fn on_mesh(rows: usize, columns: usize) -> Result<Builder> {
    Builder::with_config(Config::new().mesh(Mesh::new(rows, columns).unwrap()))
}

#[test]
fn shard_dims_cut_a_tensor_over_the_mesh() -> Result<()> {
    let whole = |first: i32| Tensor::from_values(DType::F32, &[2, 4], (first..first + 8).map(f64::from));
    let mut b = on_mesh(2, 2)?;
    let blocks = b.input(Input::from(whole(0)?).shard_dims([Some(0), Some(1)]))?;
    let columns = b.input(Input::from(whole(0)?).shard_dims([Some(1), None]))?;
    assert_eq!(numbers(&b.device_goldens(blocks)?), [[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0]]);
    let (left, right) = ([0.0, 1.0, 4.0, 5.0], [2.0, 3.0, 6.0, 7.0]);
    assert_eq!(numbers(&b.device_goldens(columns)?), [left, left, right, right]);

    let negated = b.neg(blocks)?;
    b.set_golden(blocks, whole(10)?)?;
    assert_eq!(b.device_goldens(negated)?[3].to_f64_vec(), [-16.0, -17.0]);
    assert_fails(b.golden(negated), "the devices hold different tensors");
    assert_fails(b.input(Input::new([3], ElementType::F32).shard_dims([Some(0), None])), "cut into 2 parts");
    assert_fails(b.input(Input::new([4], ElementType::F32).shard_dims([None, Some(1)])), "dimension 1");
    Ok(())
}

#[test]
fn generated_parts_differ_and_copies_do_not() -> Result<()> {
    let mut b = on_mesh(2, 2)?;
    let x = b.input(Input::new([8], ElementType::F32).shard_dims([None, Some(0)]))?;
    let parts = b.device_goldens(x)?;
    assert_eq!((parts[0].shape(), &parts[..2]), (&[4][..], &parts[2..]));
    assert_ne!(parts[0], parts[1]);
    Ok(())
}

#[test]
fn a_piece_keeps_the_mesh_and_is_presharded() -> Result<()> {
    let mut b = on_mesh(1, 2)?;
    let x = b.input(Input::new([1], ElementType::F32).per_device(vec![vector(&[1.0]), vector(&[2.0])]))?;
    let y = b.input(vector(&[10.0]))?;
    assert_fails(
        b.set_device_goldens(y, &vec![vector(&[0.0]); 3]),
        "3 tensors were given, but the mesh is 1x2",
    );
    let sum = b.add(x, y)?;
    b.finish(&[sum])?;
    let piece = b.split()?.next().unwrap()?;
    assert_eq!(numbers(&piece.outputs[0]), [[11.0], [12.0]]);
    let text = piece.module().to_string();
    let marks = "{ttcore.local_shape = #ttcore<local_shape local_shape = tensor<1xf32>>, \
                 ttcore.shard_status = #ttcore.shard_status<presharded>}";
    assert!(text.contains(r#"<"mesh" = 1x2>"#) && text.matches(marks).count() == 2, "{text}");
    Ok(())
}

#[test]
fn a_huge_mesh_is_refused_before_anything_is_spread() -> Result<()> {
    let mut b = on_mesh(60_000, 60_000)?;
    let x = b.input(Input::new([1], ElementType::F32))?;
    assert_fails(b.device_goldens(x), "1024 devices at most");
    assert_fails(b.input(Input::new([1], ElementType::F32).shard_dims([None, None])), "1024 devices at most");
    Ok(())
}
