//! The meaning of one op, as a registry holds it.

use std::sync::Arc;

use ttir_ir::{Column, Module, OpError, OpRef};

use super::leeway::{Leeway, OfOp, Operands};
use super::outputs::{IntoOutputs, Output};
use crate::formulas::tiling::Tiling;
use crate::{DType, Draw, Expr, Graph, Tensor};

/// The column that holds each op's meaning.
pub static SEMANTICS: Column<Semantics> = Column::new("golden");

/// What to tell the user when an op does not fit the mesh, and the module declares none.
pub(crate) const MESH_ADVICE: &str = "the module declares no mesh; give one with --mesh RxC";

pub(crate) type ErasedFormula =
    dyn for<'g> Fn(&'g Graph, OpRef<'g>) -> Result<Vec<Output<'g>>, String> + Send + Sync;
pub(crate) type HostFunction = dyn Fn(OpRef<'_>, &[Tensor]) -> Result<Vec<Tensor>, String> + Send + Sync;

/// An elementwise op without attributes, as a function of its operands with their element types,
/// and of the element type of its result.
pub(crate) type ScalarFormula = dyn for<'g> Fn(&[(Expr<'g>, DType)], DType) -> Expr<'g> + Send + Sync;

/// The meaning of an op, for every backend. A [`SemanticsTable`](crate::SemanticsTable) is the short way to register one.
#[derive(Clone)]
pub struct Semantics {
    pub(super) meaning: Meaning,
    pub(crate) scalar_formula: Option<Arc<ScalarFormula>>,
    /// The same for one op, which may have attributes.
    pub(crate) scalar_formula_of: Option<OfOp<Option<Arc<ScalarFormula>>>>,
    /// Meanings that take the place of this one, each for the ops that meet its condition. The first counts.
    pub(super) cases: Vec<(OfOp<bool>, Semantics)>,
    pub(crate) boundary: Option<Boundary>,
    /// What suits each of these operands.
    pub(crate) draws: Vec<(Operands, OfOp<Draw>)>,
    pub(crate) moves_data: bool,
    pub(super) is_bookkeeping: bool,
    pub(crate) leeway: Leeway,
}

#[derive(Clone)]
pub(crate) enum Meaning {
    Formula(Arc<ErasedFormula>),
    Host(Arc<HostFunction>),
    Control(Control),
    /// The op stands for the only function of this module, which takes its operands and gives its results.
    Translated(Arc<Translation>),
    Undefined(&'static str),
}

pub(crate) type Translation = dyn Fn(OpRef<'_>) -> Result<Module, OpError> + Send + Sync;

/// How the operands and the results of an op whose region runs on tiles lie on so many devices. It is given the
/// ops inside which it runs too.
pub(crate) type Boundary = fn(OpRef<'_>, &[OpRef<'_>], usize) -> Result<[Vec<Tiling>; 2], OpError>;

/// How an op runs other ops. The results of the block that runs last are its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// It runs its [callee](crate::Callee) on its operands.
    Call,
    /// It runs its region on its operands.
    Once,
    /// Its first operand picks the region that runs on the others: the first if it is true and the second
    /// if it is false, or the one that it counts to, or the last if it counts to none.
    Branch,
    /// While its first region gives true for the values, which start as its operands, the second replaces them.
    Loop,
}

impl Semantics {
    /// A formula over a generic op, for ops that are defined at run time. It gives the results, and
    /// then the new values of the operands that the op writes.
    pub fn formula(
        formula: impl for<'g> Fn(&'g Graph, OpRef<'g>) -> Result<Vec<Expr<'g>>, String> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Meaning::Formula(Arc::new(move |graph, op| formula(graph, op).into_outputs())))
    }

    /// A function of tensors on the host, which is called for each device whose operands differ.
    /// Its outputs are converted to their declared element types.
    pub fn on_host(
        function: impl Fn(OpRef<'_>, &[Tensor]) -> Result<Vec<Tensor>, String> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Meaning::Host(Arc::new(function)))
    }

    /// Why the op has no values, if it has none.
    pub fn why_undefined(&self) -> Option<&str> {
        match self.meaning {
            Meaning::Undefined(why) => Some(why),
            _ => None,
        }
    }

    /// Whether the op always runs on the CPU.
    pub fn is_host_only(&self) -> bool {
        matches!(self.meaning, Meaning::Host(_))
    }

    /// Whether the op only looks after a device, its memory or its traces, and gives nothing to compare.
    pub fn is_bookkeeping(&self) -> bool {
        self.is_bookkeeping
    }

    /// Whether each element of the op's results is an element of an operand, at most converted.
    pub(crate) fn moves_data(&self) -> bool {
        self.moves_data
    }

    pub(super) fn new(meaning: Meaning) -> Self {
        Self {
            meaning,
            scalar_formula: None,
            scalar_formula_of: None,
            cases: Vec::new(),
            boundary: None,
            draws: Vec::new(),
            moves_data: false,
            is_bookkeeping: false,
            leeway: Leeway::default(),
        }
    }

    /// The meaning of `op`, which may depend on its attributes and regions.
    pub(crate) fn of(&self, op: OpRef<'_>) -> &Self {
        // Conditions rely on the op's rules, which are not checked where any of its shapes is dynamic.
        let holds = |case: &&(OfOp<bool>, Self)| !op.has_dynamic_shape() && case.0(op);
        self.cases.iter().find(holds).map_or(self, |case| &case.1)
    }

    pub(crate) fn meaning(&self) -> &Meaning {
        &self.meaning
    }
}
