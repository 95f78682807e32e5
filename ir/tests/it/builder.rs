use ttir_ir::dialects::FuncOps;
use ttir_ir::*;

use crate::fixture::*;

#[test]
fn a_declaration_yields_its_schema() {
    let registry = Fixture::new().module.registry().clone();
    let groups = registry.get("test.groups").unwrap();
    assert_eq!(groups.doc, "Three groups of any size.");
    assert_eq!(groups.traits, Traits::RESIZABLE_OPERAND_LIST | Traits::OPERAND_SEGMENT_SIZES);
    let round = registry.get("test.round").unwrap();
    let required: Vec<_> = round.attributes.iter().map(|spec| (&*spec.name, spec.is_required())).collect();
    assert_eq!(required, [("digits", true), ("mode", false), ("isExact", false), ("axes", false)]);
    assert_eq!(round.attributes[1].kind.cases(), ["up", "down"]);
}

#[test]
fn defaults_are_filled_in_and_options_override_them() {
    let mut f = Fixture::new();
    let x = f.x;
    let plain = f.builder().round(x, 2).unwrap();
    let options = Options::new().attr("mode", "down").attr("axes", [0, 1]).unit_attr("my.flag").loc("here");
    let tuned = f.builder().with(options.output(ElementType::BF16)).round(x, -1).unwrap();

    let plain: Round<'_> = f.producer(plain).cast().unwrap();
    assert_eq!(
        (plain.digits(), plain.mode(), plain.is_exact(), plain.axes()),
        (2, Rounding::Up, false, None)
    );
    assert_eq!(plain.property("isExact"), Some(Attr::FALSE));
    let tuned: Round<'_> = f.producer(tuned).cast().unwrap();
    assert_eq!((tuned.mode(), &tuned.axes().unwrap()[..]), (Rounding::Down, &[0, 1][..]));
    assert_eq!(tuned.result_type(0).element(), ElementType::BF16);
    assert_eq!((tuned.property("my.flag"), tuned.attr("my.flag")), (None, Some(Attr::UNIT)));
    assert_eq!(tuned.context().loc_name(tuned.loc()), Some("here"));
    f.module.verify().unwrap();
}

#[test]
fn several_results_and_written_operands() {
    let mut f = Fixture::new();
    let vector = f.vector;
    let (low, high) = f.builder().halves(vector).unwrap();
    let store = f.builder().store(high, low).unwrap();
    assert_eq!(f.module.value(high).tensor_type(), Some(&floats(&[3])));
    assert_eq!(f.module.value(high).result_index(), Some(1));
    assert_eq!(f.module.op(store).written_operands().map(ValueRef::id).collect::<Vec<_>>(), [high]);
}

#[test]
fn a_refused_op_leaves_the_module_as_it_was() {
    let mut f = Fixture::new();
    let (vector, x) = (f.vector, f.x);
    let mut b = f.builder();
    let errors = [
        b.halves(x).unwrap_err(),
        b.affine(x, vector, None).unwrap_err(),
        b.round(x, 1 << 40).unwrap_err(),
        b.with(Options::new().output(ElementType::I32)).affine(x, None, None).unwrap_err(),
        b.opaque().unwrap_err(),
        b.build_named("test.round", &[&[x]], Options::new()).unwrap_err(),
        b.build_named("test.halves", &[&[x, x]], Options::new()).unwrap_err(),
        b.build_named("test.halfes", &[&[x]], Options::new()).unwrap_err(),
    ];
    let expected = [
        "'test.halves' op needs a vector of even length",
        "'test.affine' op needs a scalar scale",
        "'test.round' op needs si32 for attribute 'digits', but was given 1099511627776",
        "'test.affine' op needs tensor<f32> for its result, but has tensor<i32>",
        "'test.opaque' op needs an explicit result type",
        "'test.round' op requires attribute 'digits', of kind si32",
        "'test.halves' op needs 1 operand, but has 2",
        "'test.halfes' op is not a registered op; did you mean 'test.halves'?",
    ];
    assert_eq!(errors.map(|error| error.to_string()), expected);
    assert_eq!(names(f.module.block(f.block)), ["func.return"]);
    assert!(f.module.value(x).is_unused() && f.module.value(vector).is_unused());
}

#[test]
fn the_regions_of_a_refused_op_can_be_used_again() {
    let mut f = Fixture::new();
    let (region, _) = f.module.create_region_with_block(&[]);
    assert!(f.builder().build_generic("test.scope", &[Type::F32], &[], &[], &[region]).is_err());
    f.builder().build_generic("test.scope", &[], &[], &[], &[region]).unwrap();
    assert!(f.builder().build_generic("test.scope", &[], &[], &[], &[region]).is_err());
    f.module.verify().unwrap();
}

#[test]
fn the_generic_builder_computes_segments_and_takes_unregistered_ops() {
    let mut f = Fixture::new();
    let (x, y, ty) = (f.x, f.y, f.module.value(f.x).type_id());
    let affine = f.builder().build_generic("test.affine", &[ty], &[&[x], &[], &[y]], &[], &[]).unwrap();
    let unknown =
        f.builder().build_generic("my.op", &[Type::I1], &[&[x], &[y]], &[("n", 1.into())], &[]).unwrap();
    assert_eq!(segments(f.module.op(affine)), [1, 0, 1]);
    assert_eq!(f.module.op(unknown).operands().to_vec(), [x, y]);
    assert_eq!(f.module.op(unknown).read::<kinds::I64>("n"), Some(1));
    f.module.verify().unwrap();
}

#[test]
fn ops_keep_their_order_and_an_explicit_point_does_not_move_the_builder() {
    let mut f = Fixture::new();
    let (x, start) = (f.x, InsertPoint::Start(f.block));
    let mut b = OpBuilder::new(&mut f.module, start);
    b.round(x, 0).unwrap();
    b.with(Options::new().at(start)).fixed(&[]).unwrap();
    b.store(x, x).unwrap();
    assert_eq!(names(f.module.block(f.block)), ["test.fixed", "test.round", "test.store", "func.return"]);
}

#[test]
fn a_call_gets_the_result_types_of_its_callee() {
    let mut f = Fixture::new();
    let (x, ty) = (f.x, f.module.value(f.x).type_id());
    f.module.create_function(InsertPoint::After(f.function), "g", &[ty], &[Type::I1, ty]).unwrap();
    let results = f.builder().call(&[x], "g").unwrap();
    assert_eq!(f.producer(results[0]).results().type_ids().collect::<Vec<_>>(), [Type::I1, ty]);
    assert!(f.builder().call(&[x, x], "g").is_err());
}

#[test]
fn the_schema_decides_which_attributes_are_properties() {
    let mut f = Fixture::new();
    let context = f.module.context_mut();
    let (stale, digits) =
        (context.dict_with(Attr::EMPTY_DICT, "stale", Some(Attr::TRUE)), context.int_attr(3, Type::SI32));
    let op = f.raw("test.round", &[f.x], &[floats(&[])], stale);
    f.module.set_attr(op, "digits", digits);
    f.module.set_attr(op, "isExact", Attr::TRUE);
    f.module.remove_attr(op, "isExact");
    let op = f.module.op(op);
    assert_eq!((op.property("digits"), op.property("isExact")), (Some(digits), Some(Attr::FALSE)));
    assert_eq!((op.attr("stale"), op.dropped_properties(), op.attributes()), (None, stale, Attr::EMPTY_DICT));
}
