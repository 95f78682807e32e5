use ttir_ir::dialects::FuncOps;
use ttir_ir::{Build, InsertPoint, Module, OpBuilder, Options, TensorType};

use super::load;
use crate::{DType, Evaluator, Tensor, Value, registry};

fn tensor(dtype: DType, shape: &[usize], values: &[i32]) -> Tensor {
    Tensor::from_values(dtype, shape, values.iter().copied()).unwrap()
}

fn floats(shape: &[usize], values: &[i32]) -> Tensor {
    tensor(DType::F32, shape, values)
}

/// Builds the op `f` of `spec` by name, and gives its results.
fn run(spec: &str, inputs: &[Tensor], options: Options) -> Result<Vec<Tensor>, String> {
    let registry = registry();
    load(&registry, "tc", spec).unwrap();
    let mut module = Module::new(&registry);
    let ty = |x: &Tensor| {
        TensorType::new(x.shape().iter().map(|&size| size as i64), crate::element_type_of(x.dtype()))
    };
    let types: Vec<_> = inputs.iter().map(|input| module.context_mut().tensor_type(&ty(input))).collect();
    let function = module.create_function(InsertPoint::End(module.body().id()), "main", &types, &[]).unwrap();
    let body = module.op(function).body().unwrap();
    let (arguments, end) = (body.arguments().to_vec(), InsertPoint::End(body.id()));
    let mut b = OpBuilder::new(&mut module, end);
    let op = b.build_named("tc.f", &[&arguments], options).map_err(|error| error.to_string())?;
    b.return_(&[]).unwrap();
    let evaluator = Evaluator::default();
    let outputs = evaluator.eval(module.op(op), inputs.iter().map(Value::from).collect()).unwrap();
    Ok(outputs.results.iter().map(|result| evaluator.fetch(result).unwrap().remove(0)).collect())
}

fn one(spec: &str, inputs: &[Tensor]) -> Tensor {
    run(spec, inputs, Options::new()).unwrap().remove(0)
}

#[test]
fn a_chain_of_three_matrices_is_contracted() {
    let spec = "def f(A: T(I, J), B: T(J, K), C: T(K, L)) -> (D: T(L, I)) {
        D(l, i) = add<j>(multiply(2, multiply(A(i, j), multiply(B(j, k), C(k, l))))); }";
    let inputs =
        [floats(&[1, 2], &[1, 2]), floats(&[2, 2], &[0, 1, 1, 0]), floats(&[2, 3], &[1, 2, 3, 4, 5, 6])];
    assert_eq!(one(spec, &inputs), floats(&[3, 1], &[12, 18, 24]));
}

#[test]
fn a_contraction_needs_no_memory_for_its_iteration_space() {
    let registry = registry();
    load(
        &registry,
        "tc",
        "def mm(A: T(M, K), B: T(K, N)) -> (C: T(M, N)) { C(m, n) = add<k>(multiply(A(m, k), B(k, n))); }",
    )
    .unwrap();
    let text = r#"!t = tensor<1000x1000xf32>
        func.func @main(%a: !t, %b: !t) -> !t { %0 = "tc.mm"(%a, %b) : (!t, !t) -> !t return %0 : !t }"#;
    let module = ttir_ir::text::parse_module(&registry, text, &Default::default()).unwrap();
    let function = crate::Entry::all(&module)[0].function();
    let arguments = crate::generate_arguments(function, 0).unwrap();
    assert_eq!(Evaluator::default().peak_memory(function, &arguments, u64::MAX).unwrap(), 3 * 4_000_000);
}

#[test]
fn a_window_takes_the_largest_size_in_bounds_and_accepts_a_smaller_one() {
    let spec = "def f(X: f32(W), K: f32(T)) -> (Y: f32(W)) attr(step: 1xi64) {
        Y(w) = std_addf<t>(Y(w), std_mulf(X(w * step[0] + t), K(t))); }";
    let inputs = [floats(&[6], &[1, 2, 3, 4, 5, 6]), floats(&[2], &[10, 1])];
    let sized = |size: Option<i64>| {
        let output = size.map(|size| TensorType::new([size], ttir_ir::ElementType::F32));
        run(spec, &inputs, Options::new().attr("step", [2i64]).outputs(output))
    };
    assert_eq!(sized(None).unwrap(), [floats(&[3], &[12, 34, 56])]);
    assert_eq!(sized(Some(2)).unwrap(), [floats(&[2], &[12, 34])]);
    assert!(sized(Some(4)).unwrap_err().contains("dimension 0 of 'X' out of bounds"));
}

#[test]
fn indices_may_use_sizes_and_divisions() {
    let x = [floats(&[3], &[1, 2, 3])];
    let of = |size: &str, index: &str| {
        one(&format!("def f(X: f32(N)) -> (Y: f32({size})) {{ Y(i) = X({index}); }}"), &x)
    };
    assert_eq!(of("N", "N - 1 - i"), floats(&[3], &[3, 2, 1]));
    assert_eq!(of("2 * N", "(i - 1) mod N"), floats(&[6], &[3, 1, 2, 3, 1, 2]));
    assert_eq!(of("M", "i ceildiv 2"), floats(&[5], &[1, 2, 2, 3, 3]));
    assert_eq!(of("4", "i - i floordiv 2 * 2"), floats(&[4], &[1, 2, 1, 2]));
}

#[test]
fn a_later_statement_reads_an_earlier_output() {
    let spec = "def f(X: T(N, N)) -> (Y: T(N), Trace: T()) attr(shift: i32) {
        Trace() = add<i>(X(i, i));
        Y(i) = where(gt(X(i, 0), 1), subtract(Trace(), shift), -1); }";
    let results =
        run(spec, &[tensor(DType::I32, &[2, 2], &[1, 2, 3, 4])], Options::new().attr("shift", 2)).unwrap();
    assert_eq!(results, [tensor(DType::I32, &[2], &[-1, 3]), tensor(DType::I32, &[], &[5])]);
}

#[test]
fn a_reduction_of_nothing_is_its_identity() {
    assert_eq!(
        one("def f(X: T(N)) -> (Y: T()) { Y() = multiply<i>(X(i)); }", &[floats(&[0], &[])]),
        floats(&[], &[1])
    );
}

#[test]
fn a_file_from_windows_gives_the_same_op() {
    let spec = "\u{FEFF}// Copies.\r\ndef f(X: T()) -> (Y: T()) attr(b?: f32[], a?: 2 x i8)\r\n\"\"\"One.\r\n\r\n  Two.\r\n  \"\"\"\r\n{ Y() = X(); }\r\n";
    let op = load(&registry(), "tc", spec).unwrap().remove(0);
    assert_eq!((&op.doc[..], &op.attributes[0].name[..]), ("One.\n\nTwo.", "a"));
}

#[test]
fn a_faulty_spec_is_refused_at_its_place_and_registers_nothing() {
    let deep = format!("Y(i) = {}", "abs(".repeat(1000));
    for (body, column, words) in [
        ("Y(i) = X(i, i);", 8, "has rank 1"),
        ("Y(i) = X(k);", 10, "needs a reduction"),
        ("Y(i) = add<k>(X(i + k));", 12, "'k' has no range"),
        ("Y(i) = exp(add<k>(X(k)));", 12, "outermost"),
        ("Y(i) = subtract<k>(X(k));", 8, "cannot reduce"),
        ("Y(i) = X(i * i);", 10, "not affine"),
        ("Y(i) = softmax(X(i));", 8, "not an elementwise op"),
        ("Y(i) = X(v[2]);", 10, "out of range"),
        ("Y(i) = maybe;", 8, "optional"),
        ("Y(i) = Y(i);", 8, "before it is computed"),
        ("X(i) = 1;", 1, "not an output"),
        ("", 1, "no statement"),
        (&deep, 523, "nests more than"),
    ] {
        let registry = registry();
        let spec = format!(
            "def good() -> (Y: f32()) {{ Y() = 1; }} def f(X: f32(N)) -> (Y: f32(N)) attr(v: 2xi32, maybe?: f32) {{\n{body}}}"
        );
        let error = load(&registry, "tc", spec).unwrap_err();
        assert!(error.message.contains(words), "{body}: {}", error.message);
        assert_eq!(error.position.map(|at| (at.line, at.column)), Some((2, column)), "{body}");
        assert!(registry.get("tc.good").is_none());
    }
}

#[test]
fn a_spec_past_a_limit_is_refused() {
    let refusal = |spec: &str| load(&registry(), "tc", spec).unwrap_err().message;
    let balanced = (0..8).fold("N".to_owned(), |half, _| format!("({half} + {half})"));
    assert!(refusal(&format!("def f(X: f32({balanced}))")).contains("nests more than 128"));
    let inputs: String = (0..64).map(|n| format!("X{n}: f32(A{n}, B{n}, C{n}, D{n}), ")).collect();
    let inputs = inputs.trim_end_matches(", ");
    assert!(refusal(&format!("def f({inputs}) -> (Y: f32(E))")).contains("256 sizes at most"));
    assert!(refusal(&" ".repeat(2 << 20)).contains("1048576 bytes at most"));
}

#[test]
fn files_that_are_something_else_are_named() {
    let cases: [(&[u8], &str); 3] = [
        (b"ML\xEFR", "bytecode"),
        (b"d\0e\0f\0", "UTF-16"),
        (b"\xEF\xBB\xBFversion https://git-lfs.", "Git LFS"),
    ];
    for (bytes, name) in cases {
        assert!(load(&registry(), "tc", bytes).unwrap_err().message.contains(name));
    }
}
