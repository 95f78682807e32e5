//! Pieces.

use ttir_builder::prelude::*;
use ttir_builder::{Piece, Result, Split};
use ttir_golden::files::{TensorSet, TensorWriter};

use crate::support::*;

/// `%0 = x + x`, and then two calls of `@poke`: on `%0`, and on the first one's result `%1`.
fn with_calls() -> Result<Builder> {
    let mut b = Builder::new();
    let (poke, x) = (poking_function(&mut b), b.input(cache(&[1.0, 2.0]))?);
    let sum = b.add(x, x)?;
    let first = b.call_function(poke, &[sum])?;
    b.call_function(poke, &first)?;
    let last = b.abs(sum)?;
    b.finish(&[last])?;
    Ok(b)
}

fn stems(split: Split<'_>) -> Result<Vec<String>> {
    split.map(|piece| Ok(piece?.file_stem())).collect()
}

#[test]
fn pieces_descend_into_calls_and_return_what_they_wrote() -> Result<()> {
    let mut pieces: Vec<Piece> = with_calls()?.split()?.collect::<Result<_>>()?;
    assert_eq!(pieces.len(), 10);
    let names =
        [3, 7, 9].map(|index| format!("{}/{}", pieces[index].function, pieces[index].values.join(" ")));
    assert_eq!(names, ["poke/%arg0.1", "poke/%arg0.1", "main/%3"]);
    let [sum, _, _, written, ..] = &mut pieces[..] else { unreachable!() };
    assert_eq!((sum.inputs.len(), numbers(&sum.outputs[0])), (1, vec![vec![2.0, 4.0]]));
    assert_eq!(written.file_stem(), "0003-update_cache");
    assert_eq!([numbers(&written.inputs[0]), numbers(&written.outputs[0])], [[[2.0, 4.0]], [[9.0, 4.0]]]);

    let (argument, result) = (written.builder.arguments()[0], written.builder.results()[0]);
    written.builder.set_golden(argument, cache(&[0.0, 6.0]))?;
    assert_eq!(read(&mut written.builder, result), [9.0, 6.0]);
    assert_eq!(
        [numbers(&pieces[8].outputs[0]), numbers(&pieces[9].inputs[0])],
        [[[-9.0, 4.0]], [[9.0, 4.0]]]
    );
    Ok(())
}

#[test]
fn values_select_pieces() -> Result<()> {
    let mut b = with_calls()?;
    assert_eq!(stems(b.split()?.only(["%3", "0"]))?, ["0000-add", "0009-abs"]);
    assert_eq!(stems(b.split()?.only(["poke/%arg0.1"]))?, ["0003-update_cache"]);
    let second_call = ["0005-constant", "0006-constant", "0007-update_cache", "0008-neg"];
    assert_eq!(stems(b.split()?.only(["%1.1"]))?, second_call);
    assert_fails(b.split()?.only(["%0", "%arg0.1"]).next().unwrap(), "no op defines or writes %arg0.1");
    Ok(())
}

#[test]
fn a_dump_supplies_operands_as_they_are_when_read() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dump.safetensors");
    let mut writer = TensorWriter::create(&path)?;
    writer.add("main/%0", &vector(&[3.0, 5.0]).cast(DType::BF16)?)?;
    writer.add("main/%0.1", &cache(&[-7.0, 8.0]))?;
    writer.finish()?;
    let (dump, mut b) = (TensorSet::open(&path)?, with_calls()?);
    let pieces: Vec<Piece> = b.split()?.operands_from(&dump).collect::<Result<_>>()?;
    let outputs = [3, 4, 9].map(|index| pieces[index].outputs[0][0].to_f64_vec());
    assert_eq!(outputs, [[9.0, 5.0], [-9.0, -4.0], [7.0, 8.0]]);
    Ok(())
}

#[test]
fn a_golden_that_was_set_carries_over() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0]))?;
    let unknown = opaque(&mut b, x);
    let y = b.neg(unknown)?;
    b.dealloc(unknown)?;
    b.finish(&[y])?;
    let mut failing = b.split()?;
    assert_fails(failing.next().unwrap(), "no semantics");
    assert!(failing.next().is_none());
    drop(failing);

    b.set_golden(unknown, vector(&[4.0]))?;
    let pieces: Vec<Piece> = b.split()?.collect::<Result<_>>()?;
    assert_eq!(pieces[0].file_stem(), "0000-my_op");
    assert_eq!(numbers(&pieces[1].outputs[0]), [[-4.0]]);
    assert_eq!((pieces[2].inputs.len(), pieces[2].outputs.len()), (1, 0));
    Ok(())
}
