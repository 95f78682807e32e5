use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use ttir_ir::*;

use crate::fixture::*;

static COST: Column<u32> = Column::new("cost");

fn add(registry: &Registry, name: &'static str) -> OpDef {
    registry.register(OpSchema::open(name, "Does nothing.")).unwrap()
}

/// Builds `my.op`, and gives the message if it is refused.
fn refusal(f: &mut Fixture, operands: usize, types: usize) -> Option<String> {
    let operands = vec![f.x; operands];
    let options = Options::new().attr("ty_args", vec![Type::F32; types]);
    f.builder().build_named("my.op", &[&operands], options).err().map(|error| error.message().to_owned())
}

#[test]
fn a_name_is_registered_once() {
    let registry = Registry::new();
    let op = add(&registry, "my.op");
    assert_eq!(registry.get("my.op"), Some(op.clone()));
    assert_eq!((&*op.name, &*op.doc, op.index()), ("my.op", "Does nothing.", registry.ops().len() - 1));
    assert_eq!(
        registry.register(OpSchema::open("my.op", "")),
        Err(RegistryError::DuplicateOp("my.op".into()))
    );
    assert_eq!(registry.op_names(), ["builtin.module", "func.call", "func.func", "func.return", "my.op"]);
    assert_eq!(registry.require("my.other"), Err(RegistryError::UnknownOp("my.other".into())));
}

#[test]
fn a_module_sees_ops_that_are_registered_later() {
    let mut f = Fixture::new();
    let before = f.raw("my.op", &[], &[], Attr::EMPTY_DICT);
    let def = add(f.module.registry(), "my.op");
    let after = f.raw("my.op", &[], &[], Attr::EMPTY_DICT);
    assert_eq!((f.module.op(before).def(), f.module.op(after).def()), (None, Some(&def)));
}

#[test]
fn column_values_are_set_overridden_and_reset() {
    let registry = Registry::new();
    let (op, other) = (add(&registry, "my.op"), add(&registry, "my.other"));
    assert_eq!(registry.get_attr(&op, &COST), Err(RegistryError::UnknownColumn("cost".into())));
    assert!(!registry.has_column("cost") && registry.attr_map(&COST).is_none());
    registry.reset_attr(&op, "cost");

    registry.set_attr(&op, &COST, 1).unwrap();
    assert!(matches!(registry.set_attr(&op, &COST, 2), Err(RegistryError::AlreadySet { .. })));
    assert_eq!((registry.get_attr(&op, &COST), registry.get_attr(&other, &COST)), (Ok(Some(1)), Ok(None)));
    registry.override_attr(&op, &COST, 3).unwrap();
    assert_eq!(registry.get_attr(&op, &COST), Ok(Some(3)));

    registry.reset_attr(&op, "cost");
    registry.reset_attr(&other, "cost");
    assert_eq!(registry.get_attr(&op, &COST), Ok(None));
    assert!(registry.has_column("cost") && registry.column_names().contains(&"cost".to_owned()));
}

#[test]
fn a_column_has_one_type() {
    let registry = Registry::new();
    let op = add(&registry, "my.op");
    registry.set_attr(&op, &COST, 1).unwrap();
    assert_eq!(
        registry.override_attr(&op, &Column::named("cost"), "high"),
        Err(RegistryError::ColumnType("cost".into()))
    );
}

#[test]
fn a_view_is_live_and_a_snapshot_is_not() {
    let registry = Registry::new();
    let op = add(&registry, "my.op");
    registry.set_attr(&op, &COST, 1).unwrap();
    let (view, snapshot) = (registry.attr_map(&COST).unwrap(), registry.snapshot(&COST));
    let late = add(&registry, "my.late");
    registry.set_attr(&late, &COST, 2).unwrap();
    registry.reset_attr(&op, "cost");
    assert_eq!((view.get(&op), view.get(&late)), (None, Some(2)));
    assert_eq!((snapshot.get(&op), snapshot.get(&late)), (Some(&1), None));
}

#[test]
fn a_signature_checks_both_counts_and_replaces_the_last() {
    let mut f = Fixture::new();
    let registry = f.module.registry().clone();
    let op = add(&registry, "my.op");
    registry.set_signature(&op, Arguments::new(["a", "b"]), Arguments::new([("T", "The element.")]));
    assert_eq!(refusal(&mut f, 2, 1), None);
    assert_eq!(refusal(&mut f, 3, 1).unwrap(), "needs 2 operands, but has 3");
    assert_eq!(refusal(&mut f, 2, 0).unwrap(), "needs 1 type argument, but has 0");
    assert_eq!(registry.signature(&op).ty_args.fixed[0].doc, "The element.");

    registry.set_signature(
        &op,
        Arguments::new(["a"]).and_variadic("rest"),
        Arguments::default().and_variadic("Ts"),
    );
    assert_eq!(refusal(&mut f, 5, 3), None);
    assert_eq!(refusal(&mut f, 0, 0).unwrap(), "needs at least 1 operand, but has 0");

    registry.set_signature(&op, Arguments::default(), Arguments::default());
    assert_eq!(f.error(), "'my.op' op needs 0 operands, but has 2");
}

#[test]
fn a_custom_validator_keeps_precedence() {
    let mut f = Fixture::new();
    let registry = f.module.registry().clone();
    let op = add(&registry, "my.op");
    let validator: Verifier = Arc::new(|op| {
        ensure!(op.operands().len() % 2 == 0, "needs pairs");
        Ok(())
    });
    registry.set_attr(&op, &VERIFY, validator).unwrap();
    registry.set_signature(&op, Arguments::new(["a"]), Arguments::default());
    assert_eq!(refusal(&mut f, 4, 2), None);
    assert_eq!(refusal(&mut f, 1, 0).unwrap(), "needs pairs");
}

#[test]
fn documented_arguments_impose_no_count() {
    let mut f = Fixture::new();
    let registry = f.module.registry().clone();
    let op = add(&registry, "my.op");
    registry.add_arg(&op, ("a", "The input."));
    registry.add_ty_arg(&op, "T");
    let signature = registry.signature(&op);
    assert_eq!(
        (signature.args.fixed, signature.ty_args.fixed),
        (vec![("a", "The input.").into()], vec!["T".into()])
    );
    assert_eq!(refusal(&mut f, 3, 0), None);
}

#[test]
fn an_attribute_schema_is_applied_by_its_key() {
    let mut f = Fixture::new();
    let registry = f.module.registry().clone();
    let op = add(&registry, "my.op");
    let specs =
        vec![AttrSpec::required::<kinds::Ui32>("n"), AttrSpec::required::<kinds::F32>("p").with_default(0.5)];
    registry.register_attr_schema("my.Attrs", specs).unwrap();
    assert!(registry.register_attr_schema("my.Attrs", Vec::new()).is_err());
    registry.set_attrs_type_key(&op, "my.Attrs").unwrap();
    assert_eq!(
        registry.set_attrs_type_key(&op, "nope"),
        Err(RegistryError::UnknownAttrSchema("nope".into()))
    );
    assert_eq!(registry.attrs_type_key(&op).unwrap(), "my.Attrs");

    assert_eq!(refusal(&mut f, 0, 0).unwrap(), "requires attribute 'n', of kind ui32");
    let built = f.builder().build_named("my.op", &[], Options::new().attr("n", 3)).unwrap();
    let built = f.module.op(built);
    assert_eq!((built.read::<kinds::Ui32>("n"), built.read::<kinds::F32>("p")), (Some(3), Some(0.5)));
}

#[derive(Default)]
struct Methods(Mutex<BTreeMap<String, String>>);

impl ApiDestination for Methods {
    fn defines(&self, method: &str) -> bool {
        self.0.lock().unwrap().contains_key(method)
    }

    fn publish(&self, method: &str, op: &OpDef) {
        self.0.lock().unwrap().insert(method.to_owned(), op.name.to_string());
    }
}

#[test]
fn exposing_reaches_later_destinations_and_displaces_nothing() {
    let registry = Registry::new();
    let [shown, taken, _hidden] = ["my.shown", "my.taken", "my.hidden"].map(|name| add(&registry, name));
    let [early, late] =
        [(); 2].map(|()| Arc::new(Methods(Mutex::new([("taken".into(), "own".into())].into()))));
    registry.add_destination(&early);
    registry.expose(&shown);
    registry.expose(&taken);
    registry.expose(&shown);
    registry.add_destination(&late);

    let expected = BTreeMap::from([("shown".into(), "my.shown".into()), ("taken".into(), "own".into())]);
    assert_eq!(*early.0.lock().unwrap(), expected);
    assert_eq!(*late.0.lock().unwrap(), expected);
}

#[test]
fn an_op_is_like_another_only_if_that_one_s_view_can_read_it() {
    use kinds::{I32, I64};

    let registry = Registry::new();
    let schema = |name, attribute: AttrSpec, last: Count| {
        let mut schema = OpSchema::new(name, "").operand(ValueSpec::tensor("x", Count::Single));
        schema.attributes.push(attribute);
        if name == "my.model" { schema } else { schema.operand(ValueSpec::tensor("y", last)) }
    };
    fn refuse(_: OpRef<'_>) -> Result<(), OpError> {
        Err(OpError::new("breaks the model's rule"))
    }
    let model = schema("my.model", AttrSpec::required::<I64>("n"), Count::Single);
    OpDeclaration::new(model).check(refuse).register(&registry).unwrap();
    let like = |attribute, last| {
        OpDeclaration::new(schema("my.op", attribute, last)).like("my.model").register(&registry)
    };

    assert!(like(AttrSpec::required::<I32>("n"), Count::Optional).is_err());
    assert!(like(AttrSpec::optional::<I64>("n"), Count::Optional).is_err());
    assert!(like(AttrSpec::required::<I64>("m"), Count::Optional).is_err());
    assert!(like(AttrSpec::required::<I64>("n"), Count::Single).is_err());
    like(AttrSpec::required::<I64>("n"), Count::Optional).unwrap();
    let text = r#"func.func @f(%x: tensor<f32>) { "my.op"(%x) <{n = 1}> : (tensor<f32>) -> () return }"#;
    let module = text::parse_module(&registry, text, &Default::default()).unwrap();
    assert_eq!(module.verify().unwrap_err().message, "'my.op' op breaks the model's rule");
}

#[test]
fn a_dialect_on_demand_is_registered_once_by_whatever_names_it_first() {
    attrs! {
        struct Mark in "#late.mark" { n: i64 };
    }
    fn register(registry: &Registry) -> Result<(), RegistryError> {
        registry.register(OpSchema::open("late.op", "Does nothing."))?;
        // Other threads must wait for the column too, though the op is there already.
        std::thread::yield_now();
        registry.set_attr(&registry.require("late.op")?, &COST, 3)?;
        registry.close_dialect("late");
        registry.check_attribute("late.never", |_, _, _| Err(OpError::new("is refused")));
        registry.declare::<Mark>()
    }
    let fresh = || {
        let registry = Registry::new();
        registry.register_on_demand(&["late"], register);
        registry
    };
    let verify =
        |registry: &Registry, text| text::parse_module(registry, text, &Default::default())?.verify();

    let registry = fresh();
    verify(&registry, "module attributes {other.a = #other.b<1>} {}").unwrap();
    assert!(!registry.has_column("cost"));
    let cost = || registry.get_attr(&registry.get("late.op").unwrap(), &COST).unwrap();
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(cost(), Some(3)))));

    assert!(fresh().op_names().contains(&"late.op".to_owned()));
    assert!(fresh().ops().iter().any(|op| op.name == "late.op"));
    assert!(fresh().is_in_closed_dialect("late.other"));
    assert!(fresh().register(OpSchema::open("late.op", "")).is_err());
    assert!(Context::with_registry(&fresh()).parse_attr("#late.mark<m = 1>").is_err());
    assert!(
        verify(&fresh(), "module attributes {late.never} {}").unwrap_err().message.ends_with("is refused")
    );
}
