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
fn a_reduction_starts_from_the_initial_value() {
    let of = |body: &str, x: &[i32], start: Option<i32>| {
        let spec = format!("def f(X: T(N)) -> (Y: T()) {{ Y() = {body}; }}");
        let inputs: Vec<_> =
            [floats(&[x.len()], x)].into_iter().chain(start.map(|it| floats(&[], &[it]))).collect();
        one(&spec, &inputs).to_f64_vec()[0]
    };
    for (body, without, with) in [
        ("add<k>(X(k))", 14.0, 20.0),
        ("std_addf<k>(X(k), Y())", 14.0, 20.0),
        ("multiply<k>(Y(), X(k))", 70.0, 420.0),
        ("maximum<k>(Y(), neg(X(k)))", -2.0, 6.0),
        ("minimum<k>(add(X(k), 5))", 7.0, 6.0),
        ("std_subf<k>(X(k))", -14.0, -8.0),
        ("std_subf<k>(Y(), X(k))", -14.0, -8.0),
        ("std_subf<k>(X(k), Y())", 4.0, -2.0),
    ] {
        assert_eq!([None, Some(6)].map(|start| of(body, &[2, 5, 7], start)), [without, with], "{body}");
        assert_eq!(of(body, &[], Some(6)), 6.0, "{body}");
    }
}

#[test]
fn taking_the_output_from_each_term_gives_what_the_loop_does() {
    let spec = "def f(X: T(M, P, Q), W: T(Q)) -> (Y: T(M)) { Y(m) = subtract<p, q>(multiply(X(m, p, q), W(q)), Y(m)); }";
    for (dtype, [p, q]) in [DType::F32, DType::F64, DType::I8, DType::U32, DType::I64]
        .into_iter()
        .flat_map(|dtype| [[1, 1], [2, 3], [3, 2], [3, 3], [2, 2]].map(|sizes| (dtype, sizes)))
    {
        let x: Vec<_> = (0..2 * p * q).map(|at| (at * at % 7) as i32).collect();
        let (w, start) = (&[1, 3, 2][..q], [5, 1]);
        let looped = |m: usize| (0..p * q).fold(start[m], |y, at| x[m * p * q + at] * w[at % q] - y);
        let inputs = [tensor(dtype, &[2, p, q], &x), tensor(dtype, &[q], w), tensor(dtype, &[2], &start)];
        assert_eq!(one(spec, &inputs), tensor(dtype, &[2], &[looped(0), looped(1)]), "{dtype} {p} {q}");
    }
}

#[test]
fn a_window_has_the_shape_of_an_operand_that_is_not_read() {
    let pool = |body: &str, x: [f32; 7], start: Option<[f32; 2]>| {
        let body = body.replace('x', "X(2 * w + 2 * kw)");
        let spec = format!("def f(X: f32(W), Window: i8(KW)) -> (Y: f32(W)) {{ Y(w) = {body}; }}");
        let mut inputs = vec![Tensor::from_slice(&[7], &x).unwrap(), tensor(DType::I8, &[3], &[0; 3])];
        inputs.extend(start.map(|start| Tensor::from_slice(&[2], &start).unwrap()));
        format!("{:?}", one(&spec, &inputs).to_f64_vec())
    };
    let (plain, spoiled) = ([1., 9., 4., 9., 2., 9., 8.], [f32::NAN, 9., 4., 9., 2., 9., 8.]);
    assert_eq!(pool("AddFOp<kw>(Y(w), x)", plain, None), "[7.0, 14.0]");
    let largest = "std_select<kw>(std_cmpf_ogt(x, Y(w)), x, Y(w))";
    assert_eq!(pool(largest, spoiled, None), "[4.0, 8.0]");
    assert_eq!(pool(largest, plain, Some([5.0, f32::NAN])), "[5.0, NaN]");
    assert_eq!(pool("where<kw>(gt(Y(w), x), x, Y(w))", spoiled, Some([3.0, 1.0])), "[2.0, 1.0]");
}

#[test]
fn a_window_s_dimensions_follow_the_order_of_the_listed_indices() {
    let spec = "def f(X: T(H, W), Window: T(P, Q)) -> (Y: T(H, W)) { Y(h, w) = add<b, a>(X(h + a, w + b)); }";
    let inputs = [floats(&[2, 3], &[1, 2, 3, 4, 5, 6]), floats(&[3, 1], &[0; 3])];
    assert_eq!(one(spec, &inputs), floats(&[2, 1], &[6, 15]));
    let two = spec.replace("Window:", "Other: T(P, Q), Window:");
    assert!(load(&registry(), "tc", two).unwrap_err().message.contains("several unread operands"));
}

#[test]
fn initial_values_are_given_for_all_results_or_for_none() {
    let spec =
        "def f(outs: T(N)) -> (Y: T(N), Z: T()) { Y(i) = subtract(outs(i), Y(i)); Z() = add<i>(Y(i)); }";
    let [x, y, z] = [floats(&[2], &[10, 20]), floats(&[2], &[1, 2]), floats(&[], &[100])];
    let given = |inputs: &[&Tensor], options| {
        run(spec, &inputs.iter().map(|&it| it.clone()).collect::<Vec<_>>(), options)
    };
    assert_eq!(given(&[&x, &y, &z], Options::new()).unwrap(), [floats(&[2], &[9, 18]), floats(&[], &[127])]);
    assert!(given(&[&x], Options::new()).unwrap_err().contains("reads the initial value of 'Y'"));
    assert!(given(&[&x, &y], Options::new()).unwrap_err().contains("or 3 with the results' initial values"));
    let types =
        [&[2][..], &[]].map(|shape| TensorType::new(shape.iter().copied(), ttir_ir::ElementType::F32));
    let misfit = given(&[&x, &y, &y], Options::new().outputs(types)).unwrap_err();
    assert!(misfit.contains("needs tensor<f32> for the initial value of 'Z'"), "{misfit}");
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
        ("Y(i) = div<k>(X(k));", 8, "cannot reduce"),
        ("Y(i) = add<k>(X(k), X(k));", 8, "takes one term"),
        ("Y(i) = add<k>(Y(i), multiply(Y(i), X(k)));", 8, "does not read the output"),
        ("Y(i) = where<k>(gt(X(k), Y(i)), X(i), Y(i));", 8, "a selection reduces only"),
        ("Y(i) = add<n>(1);", 12, "no tensor is read at it"),
        ("Y(i) = X(i * i);", 10, "not affine"),
        ("Y(i) = softmax(X(i));", 8, "not an elementwise op"),
        ("Y(i) = X(v[2]);", 10, "out of range"),
        ("Y(i) = maybe;", 8, "optional"),
        ("Y(i) = Y(i + 1);", 8, "only at the indices of the left side"),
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
    let defs: String = (0..=4096).map(|n| format!("def f{n}() -> (Y: T()) {{ Y() = 1; }}")).collect();
    assert!(refusal(&defs).contains("4096 ops at most"));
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
