//! Dialect conversion: patterns that run until only the ops of a target are left.

mod boundary;
mod legalize;
mod target;
mod types;

use hashbrown::HashMap;

use self::boundary::{Boundary, follows_signatures};
use self::legalize::Legalizer;
use self::target::Legality;
pub use self::target::Target;
pub use self::types::TypeConverter;
use super::effects::Writes;
use super::journal::Journal;
use super::patterns::Patterns;
use crate::dialects::Return;
use crate::{Diagnostic, Module, OpRef};

/// Turns the ops that a [`Target`] does not allow into ops that it does.
///
/// First every value and every function signature gets its converted type. So a pattern sees converted
/// operands and block arguments, and its root's results have the types that their replacements need.
/// [`Rewriter::original_operand_type`](super::Rewriter::original_operand_type) still knows the old ones.
/// Where a tensor becomes another kind of type, read the value through [`OpRef::operand`] and not a view.
///
/// Then each op that is not legal is offered to the patterns, in the order of the text. The ops that a
/// pattern builds are converted in turn by the other patterns. If they cannot be, its edit is taken back.
///
/// Last, the ops that no pattern converted get their own types back, with [casts](TypeConverter::cast)
/// between them and the rest. Functions, calls and returns keep the converted types, and need no pattern.
///
/// A conversion that fails leaves the module as it was.
///
/// ```
/// use ttir_ir::rewrite::{Conversion, Edit, Patterns, Rewriter, Target, TypeConverter};
/// use ttir_ir::text::{ParseOptions, parse_module};
/// use ttir_ir::{OpError, Registry, Type, ops};
///
/// ops! {
///     /// Builders of the `scalar` dialect.
///     pub trait ScalarOps in "scalar";
///     /// Twice `x`.
///     Double = double(x: any) -> (result: any) {} [PURE];
///     /// The sum.
///     Plus = plus(x: any, y: any) -> (result: any) {} [PURE] => infer(like_x);
/// }
///
/// fn like_x(op: Plus<'_>) -> Result<Type, OpError> {
///     Ok(op.x().type_id())
/// }
///
/// fn lower_double(op: Double<'_>) -> Option<impl Edit + use<>> {
///     let x = op.x().id();
///     Some(move |b: &mut Rewriter<'_>| b.plus(x, x))
/// }
///
/// let registry = Registry::new();
/// register(&registry)?;
/// let text = r#"func.func @f(%x: i64) -> i64 {
///   %0 = "scalar.double"(%x) : (i64) -> i64
///   return %0 : i64
/// }"#;
/// let mut module = parse_module(&registry, text, &ParseOptions::default())?;
///
/// let target = Target::new().legal("scalar").illegal("scalar.double");
/// let types = TypeConverter::new().rule(|_, ty| (ty == Type::I64).then_some(Type::F32));
/// Conversion::new(target, Patterns::new().add(lower_double)).with_types(types).apply_full(&mut module)?;
/// assert!(module.to_string().contains(r#""scalar.plus"(%arg0, %arg0) : (f32, f32) -> f32"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Conversion {
    target: Target,
    patterns: Patterns,
    types: TypeConverter,
}

impl Conversion {
    /// A conversion that changes no types.
    pub fn new(target: Target, patterns: Patterns) -> Self {
        Self { target, patterns, types: TypeConverter::new() }
    }

    /// Converts types too.
    pub fn with_types(self, types: TypeConverter) -> Self {
        Self { types, ..self }
    }

    /// Converts `module`. It is an error if any op is left that is not legal. The error names the first,
    /// and has a note on why each pattern for it did not apply.
    pub fn apply_full(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.apply(module, |_| false)
    }

    /// As [`apply_full`](Self::apply_full), but ops that the target does not know may stay.
    pub fn apply_partial(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.apply(module, |legality| legality == Legality::Unknown)
    }

    fn apply(&self, module: &mut Module, may_stay: fn(Legality) -> bool) -> Result<(), Diagnostic> {
        let mut journal = Journal::default();
        self.convert(module, &mut journal, may_stay).inspect_err(|_| journal.undo_to(0, module))
    }

    fn convert(
        &self,
        module: &mut Module,
        journal: &mut Journal,
        may_stay: fn(Legality) -> bool,
    ) -> Result<(), Diagnostic> {
        let (target, patterns, writes) = (&self.target, &self.patterns, &mut Writes::of(module));
        let mut pending = HashMap::new();
        // Functions, calls and returns are converted by `retype` itself, so they are judged after it.
        let mut judge = |module: &Module, is_retyped: bool| {
            let is_due = |&op: &OpRef<'_>| (follows_signatures(op) || op.is::<Return<'_>>()) == is_retyped;
            let verdicts = module.root().walk().filter(is_due).map(|op| (op.id(), target.legality(op)));
            pending.extend(verdicts.filter(|&(_, legality)| legality != Legality::Legal));
        };
        judge(module, false);
        let originals = &mut self.types.retype(module, journal);
        judge(module, true);
        Legalizer { module, journal, writes, target, patterns, pending, originals }.run(may_stay)?;
        Boundary { module, journal, writes, target, cast: self.types.cast.as_deref() }.restore(originals)
    }
}
