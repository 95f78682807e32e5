//! A schema together with its rules, on the way into a registry.

use std::sync::Arc;

use crate::dialects::{callee_results, matches_callee};
use crate::registry::schema::flexible_groups;
use crate::sealed::Sealed;
use crate::text::OpDirective;
use crate::text::format::{OpFormatSource, Part};
use crate::text::{OP_SYNTAX, OpParser, OpPrinter, OpSyntax, ParseResult, Variable};
use crate::{
    AttrSpec, Column, Count, ElementsAgree, INFER, Inference, IntoResultTypes, OpDef, OpError, OpRef,
    OpSchema, Registry, RegistryError, Spelling, Strictness, Traits, VERIFY, VERIFY_SYMBOLS, Verifier, View,
};

/// A function that takes the view `V` of an op and may refuse it. Any such `fn` item is one.
/// This trait is sealed.
pub trait Rule<V, R>: Send + Sync + 'static {
    #[doc(hidden)]
    fn apply(&self, op: OpRef<'_>, _: Sealed) -> Result<R, OpError>;
}

impl<V: View<'static>, R, F> Rule<V, R> for F
where
    F: Fn(V) -> Result<R, OpError> + for<'m> Fn(V::At<'m>) -> Result<R, OpError> + Send + Sync + 'static,
{
    fn apply(&self, op: OpRef<'_>, _: Sealed) -> Result<R, OpError> {
        // Through a single bound, since the compiler cannot choose between the two above.
        fn call<A, R>(function: &impl Fn(A) -> R, argument: A) -> R {
            function(argument)
        }
        call::<V::At<'_>, _>(self, View::wrap(op))
    }
}

type SetColumn = Box<dyn FnOnce(&Registry, &OpDef) -> Result<(), RegistryError>>;

/// An op that is about to be registered. Its methods are what may follow `=>` in [`ops!`](crate::ops).
///
/// A rule takes the op's own view, or [`OpRef`] if several ops share it. Rules are skipped for an op
/// with a dynamic shape, unless it asks for [`dynamic_shapes`](Self::dynamic_shapes).
pub struct OpDeclaration {
    schema: OpSchema,
    model: Option<&'static str>,
    inference: Option<Inference>,
    checks: Vec<Verifier>,
    column_values: Vec<SetColumn>,
    handles_dynamic_shapes: bool,
    format: OpFormatSource,
}

impl OpDeclaration {
    /// Declares an op. With an optional or variadic operand, it gets `RESIZABLE_OPERAND_LIST`, unless its
    /// groups must keep one size.
    pub fn new(mut schema: OpSchema) -> Self {
        if flexible_groups(&schema.operands) > 0 && !schema.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS) {
            schema.traits |= Traits::RESIZABLE_OPERAND_LIST;
        }
        Self {
            schema,
            model: None,
            inference: None,
            checks: Vec::new(),
            column_values: Vec::new(),
            handles_dynamic_shapes: false,
            format: OpFormatSource::default(),
        }
    }

    /// The results must have the shapes and element types that `rule` returns.
    pub fn infer<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.with_inference(Strictness::Exact, rule)
    }

    /// As [`infer`](Self::infer), but a result may have any element type that `agree` accepts for the inferred one.
    pub fn infer_up_to<V: View<'static>, R: IntoResultTypes>(
        self,
        agree: ElementsAgree,
        rule: impl Rule<V, R>,
    ) -> Self {
        let mut declaration = self.infer(rule);
        declaration.inference =
            declaration.inference.map(|inference| inference.with_elements_agreeing(agree));
        declaration
    }

    /// The results must have the shapes that `rule` returns; its element types are a builder's default.
    pub fn shape<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.with_inference(Strictness::Shape, rule)
    }

    /// The types that `rule` returns are a builder's default, and the verifier accepts any.
    pub fn suggest<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.with_inference(Strictness::Suggestion, rule)
    }

    /// `rule` must accept the op, with its results. Checks run in order, after inference.
    pub fn check<V: View<'static>>(mut self, rule: impl Rule<V, ()>) -> Self {
        self.assert_viewed_by(V::NAME);
        self.checks.push(Arc::new(move |op: OpRef<'_>| rule.apply(op, Sealed)));
        self
    }

    /// The op has the inference and the checks of the registered op `model`, before any checks of its own.
    ///
    /// Those rules read it through the model's view. So it must have the model's results, operands and attributes,
    /// under the same names, and [`register`](Self::register) refuses it otherwise. It may have more attributes,
    /// and more operands if they are optional and come last.
    pub fn like(self, model: &'static str) -> Self {
        Self { model: Some(model), ..self }
    }

    /// `rule` must accept the symbols that the op refers to, whatever its shapes are. Only the verifier
    /// runs it, so that an op can be built before those symbols are.
    pub fn check_symbols<V: View<'static>>(self, rule: impl Rule<V, ()>) -> Self {
        self.assert_viewed_by(V::NAME);
        self.column(&VERIFY_SYMBOLS, Arc::new(move |op: OpRef<'_>| rule.apply(op, Sealed)))
    }

    /// The op calls the function that its symbol attribute `attribute` names, which is then its
    /// [`callee`](OpRef::callee). It takes that function's arguments, and gives its results.
    pub fn calls(mut self, attribute: &'static str) -> Self {
        self.schema.callee_attribute = Some(attribute.into());
        self.inference = Some(Inference::new(Strictness::Suggestion, callee_results).with_dynamic_shapes());
        self.check_symbols(matches_callee)
    }

    /// The op has `value` in `column`, such as a hand-written [`OpSyntax`].
    pub fn column<T: Clone + Send + Sync + 'static>(mut self, column: &Column<T>, value: T) -> Self {
        let column = column.clone();
        self.column_values.push(Box::new(move |registry, def| registry.set_attr(def, &column, value)));
        self
    }

    /// The op has a custom form, in which `text` describes what follows its name. The manual's page on
    /// extending the IR lists what a format can hold. [`register`](Self::register) refuses a wrong one.
    pub fn format(mut self, text: &'static str) -> Self {
        self.format.text = Some(text);
        self
    }

    /// An op that `can_print` refuses is printed in the generic form. The printer also gets ops that do
    /// not verify, so this is where a directive says what it relies on beyond the schema.
    pub fn format_only_if(mut self, can_print: fn(OpRef<'_>) -> bool) -> Self {
        self.format.only_if = Some(can_print);
        self
    }

    /// The format may hold `custom<name>(..)` with `N` arguments, which these functions read and print.
    ///
    /// ```
    /// use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable, parse_module};
    /// use ttir_ir::{OpRef, Registry, kinds::I64, ops};
    ///
    /// ops! {
    ///     trait MyOps in "my";
    ///
    ///     /// Does nothing for `cycles` cycles.
    ///     Wait = wait() -> () { cycles: I64 } []
    ///         => format("custom<Cycles>($cycles) attr-dict"), directive("Cycles", parse_cycles, print_cycles);
    /// }
    ///
    /// fn parse_cycles(parser: &mut OpParser<'_, '_>, [cycles]: [Variable; 1]) -> ParseResult<()> {
    ///     if parser.eat("once") { parser.set(cycles, 1) } else { parser.variable(cycles) }
    /// }
    ///
    /// fn print_cycles(printer: &mut OpPrinter<'_>, op: OpRef<'_>, [cycles]: [Variable; 1]) {
    ///     if op.read::<I64>("cycles") == Some(1) { printer.text("once") } else { printer.variable(cycles) };
    /// }
    ///
    /// let registry = Registry::new();
    /// register(&registry)?;
    /// let module = parse_module(&registry, "my.wait 1 my.wait 2", &Default::default())?;
    /// assert_eq!(module.to_string(), "module {\n  my.wait once\n  my.wait 2\n}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn directive<const N: usize>(
        mut self,
        name: &'static str,
        parse: fn(&mut OpParser<'_, '_>, [Variable; N]) -> ParseResult<()>,
        print: fn(&mut OpPrinter<'_>, OpRef<'_>, [Variable; N]),
    ) -> Self {
        self.format.directives.push(OpDirective {
            name,
            arity: N,
            parse: Box::new(move |parser, all| parse(parser, std::array::from_fn(|index| all[index]))),
            print: Box::new(move |printer, op, all| {
                print(printer, op, std::array::from_fn(|index| all[index]))
            }),
        });
        self
    }

    /// The op's rules can deal with [`DYNAMIC`](crate::DYNAMIC) sizes.
    pub fn dynamic_shapes(self) -> Self {
        Self { handles_dynamic_shapes: true, ..self }
    }

    /// The op holds `count` regions.
    pub fn regions(mut self, count: usize) -> Self {
        self.schema.regions = count;
        self
    }

    /// The op holds one more region, which its format calls `$name`.
    pub fn region(mut self, name: &'static str) -> Self {
        self.format.regions.push((name, block_variable(Part::Regions, self.schema.regions, Count::Single)));
        self.schema.regions += 1;
        self
    }

    /// The op holds any number of regions after its others, which its format calls `$name`.
    pub fn variadic_regions(mut self, name: &'static str) -> Self {
        self.format.regions.push((name, block_variable(Part::Regions, self.schema.regions, Count::Variadic)));
        self.schema.has_variadic_regions = true;
        self
    }

    /// The op names one more successor block, which its format calls `$name`.
    pub fn successor(mut self, name: &'static str) -> Self {
        let index = self.schema.successors.unwrap_or(0);
        self.format.successors.push((name, block_variable(Part::Successors, index, Count::Single)));
        self.successors(index + 1)
    }

    /// The op names `count` successor blocks, or any number for `None`.
    pub fn successors(mut self, count: impl Into<Option<usize>>) -> Self {
        self.schema.successors = count.into();
        self
    }

    /// The op's operand groups cannot be resized.
    pub fn fixed_operands(mut self) -> Self {
        self.schema.traits -= Traits::RESIZABLE_OPERAND_LIST;
        self
    }

    /// Adds the op and its rules to `registry`.
    pub fn register(self, registry: &Registry) -> Result<OpDef, RegistryError> {
        let Self { schema, model, mut inference, mut checks, column_values, handles_dynamic_shapes, format } =
            self;
        if let Some(model) = model {
            let model = registry.require(model)?;
            if let Some(reason) = unlikeness(&schema, &model) {
                return Err(RegistryError::BadSchema { op: schema.name.into_owned(), reason });
            }
            inference = inference.or(registry.snapshot(&INFER).get(&model).cloned());
            checks.splice(..0, registry.snapshot(&VERIFY).get(&model).cloned());
        }
        // A callee may come later in the text than its call.
        let can_infer = inference.is_some() && schema.callee_attribute.is_none();
        let bad_format = |reason| RegistryError::BadFormat { name: schema.name.to_string(), reason };
        let only_if = format.only_if;
        let format = format.compile(&schema, can_infer).map_err(bad_format)?;
        let def = registry.register(schema)?;
        if let Some(format) = format {
            registry.set_attr(&def, &OP_SYNTAX, OpSyntax::of_format(format, only_if))?;
        }
        if let Some(inference) = inference {
            let inference = if handles_dynamic_shapes { inference.with_dynamic_shapes() } else { inference };
            registry.set_attr(&def, &INFER, inference)?;
        }
        if !checks.is_empty() {
            let verifier: Verifier = Arc::new(move |op| {
                let applies = handles_dynamic_shapes || !op.has_dynamic_shape();
                if applies { checks.iter().try_for_each(|check| check(op)) } else { Ok(()) }
            });
            registry.set_attr(&def, &VERIFY, verifier)?;
        }
        column_values.into_iter().try_for_each(|set| set(registry, &def))?;
        Ok(def)
    }

    fn with_inference<V, R>(self, strictness: Strictness, rule: impl Rule<V, R>) -> Self
    where
        V: View<'static>,
        R: IntoResultTypes,
    {
        self.assert_viewed_by(V::NAME);
        Self { inference: Some(Inference::new(strictness, move |op| rule.apply(op, Sealed))), ..self }
    }

    fn assert_viewed_by(&self, view: &str) {
        let name = &self.schema.name;
        assert!(view.is_empty() || view == name, "a rule of '{name}' takes the view of '{view}'");
    }
}

/// Why the view of `model` might not be able to read an op of `schema`.
fn unlikeness(schema: &OpSchema, model: &OpSchema) -> Option<&'static str> {
    let has_operands = schema.operands.strip_prefix(&model.operands[..]);
    let has_attribute = |wanted: &AttrSpec| match schema.attributes.iter().find(|own| own.name == wanted.name)
    {
        Some(own) => own.kind.name() == wanted.kind.name() && (wanted.is_optional || !own.is_optional),
        None => wanted.is_optional,
    };
    if !has_operands.is_some_and(|others| others.iter().all(|group| group.count == Count::Optional)) {
        Some("its operands are not those of the op that it is like")
    } else if schema.results != model.results {
        Some("its results are not those of the op that it is like")
    } else if !model.attributes.iter().all(has_attribute) {
        Some("it lacks an attribute of the op that it is like, or has one of another kind")
    } else {
        None
    }
}

fn block_variable(part: Part, index: usize, count: Count) -> Variable {
    Variable::new(part, index, count, Spelling::Attribute)
}
