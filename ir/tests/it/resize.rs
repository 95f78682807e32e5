use ttir_ir::*;

use crate::fixture::*;

#[test]
fn two_of_three_variadic_groups_change() {
    let mut f = Fixture::new();
    let (vector, x, y) = (f.vector, f.x, f.y);
    let result = f.builder().groups(&[x], &[vector, vector], &[y, x, y]).unwrap();
    let op = f.producer(result).id();

    f.module.append_operand(op, "first", y).unwrap();
    f.module.insert_operands(op, "first", 0, &[vector, y]).unwrap();
    f.module.erase_operands(op, "third", 0..2).unwrap();

    let groups: Groups<'_> = f.module.op(op).cast().unwrap();
    assert_eq!(groups.first().to_vec(), [vector, y, x, y]);
    assert_eq!(groups.second().to_vec(), [vector, vector]);
    assert_eq!(groups.third().to_vec(), [y]);
    assert_eq!(segments(*groups), [4, 2, 1]);
    let mut positions: Vec<_> = f.module.value(y).uses().map(Use::operand_index).collect();
    positions.sort_unstable();
    assert_eq!(positions, [1, 3, 6]);
    f.module.verify().unwrap();
}

#[test]
fn a_refused_resize_changes_nothing() {
    let mut f = Fixture::new();
    let (x, y) = (f.x, f.y);
    let results = [f.builder().fixed(&[x]).unwrap(), f.builder().affine(x, x, None).unwrap()];
    let [fixed, affine] = results.map(|result| f.producer(result).id());
    let module = &mut f.module;

    assert!(matches!(module.append_operand(fixed, "inputs", y), Err(EditError::NotResizable { .. })));
    assert!(matches!(module.append_operand(affine, "bias", y), Err(EditError::UnknownGroup { .. })));
    assert!(matches!(module.append_operand(affine, "scale", y), Err(EditError::GroupSize { .. })));
    assert!(matches!(module.replace_operands(affine, "input", &[]), Err(EditError::GroupSize { .. })));
    assert!(matches!(module.insert_operands(affine, "shift", 1, &[y]), Err(EditError::OutOfRange { .. })));
    assert!(module.value(y).is_unused());
    assert_eq!(segments(module.op(affine)), [1, 1, 0]);
}

#[test]
fn an_op_is_resizable_however_it_was_made() {
    let mut f = Fixture::new();
    let (x, y, ty) = (f.x, f.y, f.module.value(f.x).type_id());
    let generic = f.builder().build_generic("test.affine", &[ty], &[&[x]], &[], &[]).unwrap();
    let copy = f.module.clone_op(generic, &mut Mapping::new());
    let raw = f.raw("test.affine", &[x], &[floats(&[])], f.module.op(generic).properties());
    for op in [generic, copy, raw] {
        f.module.append_operand(op, "shift", y).unwrap();
        assert_eq!(segments(f.module.op(op)), [1, 0, 1]);
    }
    f.module.append_operand(f.end, "values", y).unwrap();
    assert_eq!(f.module.value(y).uses().count(), 4);
}

#[test]
fn editing_attributes_cannot_spoil_the_segments() {
    let mut f = Fixture::new();
    let x = f.x;
    let result = f.builder().affine(x, None, x).unwrap();
    let op = f.producer(result).id();
    f.module.remove_attr(op, OPERAND_SEGMENT_SIZES);
    assert_eq!(segments(f.module.op(op)), [1, 0, 1]);
}
