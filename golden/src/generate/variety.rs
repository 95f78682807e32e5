//! The draws after the first. One tame draw cannot tell `relu` from nothing, or `>` from `>=`.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use ttir_ir::{AttrKind, Module, OpRef, ValueRef};

use super::stream::{Stream, deferred};
use super::wishes::Wishes;
use super::{Draw, own_seed};
use crate::compare::epsilon;
use crate::eval::readers;
use crate::{DType, Expr, Number, Scalar, Tensor, Value, stored_type};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Both signs, around zero.
    Signed,
    /// Halves and whole numbers, with many zeros and ties.
    Grid,
    /// The modules' own constants, and the values beside them.
    NearConstants,
    Large,
    Small,
}

/// The styles in turn, and whether each leaves alone an argument that [is confined](Wishes::is_confined).
/// Changing such a one may give nothing but NaNs, and never changing it may hide a fault.
const STYLES: [(Style, bool); 7] = [
    (Style::Signed, true),
    (Style::Grid, false),
    (Style::NearConstants, false),
    (Style::Large, false),
    (Style::Small, true),
    (Style::Signed, false),
    (Style::Large, true),
];

/// The most constants that arguments are drawn around, and the most elements that one is read from.
const MOST_CONSTANTS: usize = 64;
/// A larger constant is a mask or a limit, and would only make sums overflow.
const LARGEST_CONSTANT: f64 = (1 << 24) as f64;

/// Makes the arguments that may tell two modules apart.
pub(crate) struct Variety {
    wishes: Wishes,
    constants: Arc<[f64]>,
    has_infinity: bool,
    /// The bits of a large integer. Where only one module has 64-bit integers, products must fit the other's.
    integer_bits: u32,
}

impl Variety {
    /// How many draws, with the first, have every style.
    pub(crate) const ROUND: usize = STYLES.len() + 1;

    /// For arguments that suit `module`.
    pub(crate) fn new(module: &Module, other: &Module) -> Self {
        let [ours, theirs] = [module, other].map(constants);
        // One that only a single module has is the likeliest to tell them apart.
        let all = ours.symmetric_difference(&theirs).chain(ours.intersection(&theirs));
        let all = all.map(|&bits| f64::from_bits(bits));
        let has_infinity = all.clone().any(f64::is_infinite);
        let constants = all.filter(|it| it.abs() <= LARGEST_CONSTANT).take(MOST_CONSTANTS).chain([0.0, 1.0]);
        let integer_bits = if has_wide_integers(module) == has_wide_integers(other) { 28 } else { 15 };
        Self { wishes: Wishes::new(module), constants: constants.collect(), has_infinity, integer_bits }
    }

    /// Whether either module has an infinite constant.
    pub(crate) fn has_infinity(&self) -> bool {
        self.has_infinity
    }

    /// Whether the draw with this number has values that a narrow type may not hold.
    pub(crate) fn is_large(number: usize) -> bool {
        number.checked_sub(1).is_some_and(|turn| STYLES[turn % STYLES.len()].0 == Style::Large)
    }

    /// Says all that the draw with this number takes from the other module.
    pub(crate) fn occasion(&self, number: usize) -> String {
        match number.checked_sub(1).map(|turn| STYLES[turn % STYLES.len()].0) {
            Some(Style::NearConstants) => format!("{number} {:?}", self.constants),
            Some(Style::Large) => format!("{number} {}", self.integer_bits),
            _ => number.to_string(),
        }
    }

    /// The value of `argument` in the draw with this number, from 1 on. Weights keep that of the first.
    pub(crate) fn argument(
        &self,
        argument: ValueRef<'_>,
        seed: u64,
        number: usize,
    ) -> Result<Option<Value>, String> {
        let (dtype, shape) = stored_type(argument)?;
        let (draw, (style, is_careful)) =
            (self.wishes.for_value(argument), STYLES[(number - 1) % STYLES.len()]);
        if matches!(draw, Draw::Weights(_)) && dtype.is_float() {
            return Ok(None);
        }
        let seed = own_seed(argument, seed) ^ (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if is_careful && draw == Draw::Any && self.wishes.is_confined(argument) {
            return Ok(Some(deferred(dtype, &shape, seed, move |stream| stream.values(draw, dtype))));
        }
        // Another user may be there to guard that consumer, or to take what it cannot.
        let is_shared = readers(argument).map(OpRef::id).collect::<HashSet<_>>().len() > 1;
        let is_freed =
            !is_careful && is_shared && dtype.is_float() && matches!(draw, Draw::Positive | Draw::Divisor);
        let draw = if is_freed && style != Style::Large { Draw::Any } else { draw };
        let varied =
            Varied { style, dtype, constants: self.constants.clone(), integer_bits: self.integer_bits };
        Ok(Some(deferred(dtype, &shape, seed, move |stream| varied.within(draw, stream))))
    }
}

struct Varied {
    style: Style,
    dtype: DType,
    constants: Arc<[f64]>,
    integer_bits: u32,
}

impl Varied {
    fn within<'g>(&self, draw: Draw, stream: Stream<'g>) -> Expr<'g> {
        let not_zero = |x: Expr<'g>| x.cast(self.dtype).ne(0).select(x, 1);
        match draw {
            Draw::Any | Draw::Weights(_) => self.free(stream),
            Draw::Positive => not_zero(self.free(stream).abs()),
            Draw::Divisor => not_zero(self.free(stream)),
            Draw::Exponent => stream.below(4),
            Draw::Shift => stream.below(8 * self.dtype.size()),
            // The ends of a range are where an index is most often off by one.
            Draw::Indices(limit @ 1..=256) if self.style == Style::Grid && self.dtype.size() > 1 => {
                stream.next().below(2).select(stream.below(2) * (limit - 1), stream.below(limit))
            }
            _ => stream.values(draw, self.dtype),
        }
    }

    fn free<'g>(&self, stream: Stream<'g>) -> Expr<'g> {
        match self.dtype {
            DType::Bool => match self.style {
                // Long rows must sometimes be all true or all false.
                Style::Small => stream.below(512).eq(0),
                Style::Large => stream.below(512).ne(0),
                Style::NearConstants => stream.below(32).eq(0),
                _ => stream.below(2).eq(0),
            },
            dtype if dtype.is_float() => self.floats(stream),
            dtype if dtype.scalar().is_signed() => self.integers(stream),
            _ => self.integers(stream).abs(),
        }
    }

    fn floats<'g>(&self, stream: Stream<'g>) -> Expr<'g> {
        match self.style {
            Style::Signed => stream.bell(1.5),
            Style::Grid => stream.next().below(4).select((stream.below(13) - 6) * 0.5, 0.0),
            Style::NearConstants => {
                let step = epsilon(self.dtype).max(epsilon(DType::F32));
                let near = |c: f64| {
                    [c, c, -c, c * (1.0 + step), c * (1.0 - step), 2.0 * c, c / 2.0, c + 0.5, c - 0.5]
                };
                stream.next().below(4).select(self.one_of(stream, near), stream.bell(1.0))
            }
            // The squares of these still fit f16.
            Style::Large => {
                signed(stream, stream.between(0.0, if self.dtype == DType::F16 { 7.0 } else { 10.0 }).exp2())
            }
            Style::Small => stream.bell(2f64.powi(-9)),
        }
    }

    fn integers<'g>(&self, stream: Stream<'g>) -> Expr<'g> {
        let bits =
            self.integer_bits.min(8 * self.dtype.size() as u32 - u32::from(self.dtype.scalar().is_signed()));
        match self.style {
            Style::Signed => stream.below(17) - 8,
            Style::Grid => stream.below(5) - 2,
            Style::NearConstants => {
                self.one_of(stream, |c| [c, -c, c + 1.0, c - 1.0, 2.0 * c]).cast(Scalar::I32)
            }
            Style::Large => {
                signed(stream, stream.below(1 << bits) >> stream.next().next().below(bits as usize))
            }
            Style::Small => stream.below(2),
        }
    }

    /// Each element is one of the values `near` one of the constants.
    fn one_of<'g, const N: usize>(&self, stream: Stream<'g>, near: impl Fn(f64) -> [f64; N]) -> Expr<'g> {
        let is_finite = |value: &f64| Number::F64(*value).cast(self.dtype).to_f64().is_finite();
        let values: Vec<_> = self.constants.iter().copied().flat_map(near).filter(is_finite).collect();
        let table = Tensor::from_values(DType::F32, &[values.len()], values.iter().copied());
        match table {
            Ok(table) => stream.graph.tensor(&table).take(0, stream.below(values.len())),
            Err(_) => stream.bell(1.0),
        }
    }
}

fn signed<'g>(stream: Stream<'g>, size: Expr<'g>) -> Expr<'g> {
    stream.next().below(2).select(size, -size)
}

/// The bits of the numbers in a module's attributes.
fn constants(module: &Module) -> BTreeSet<u64> {
    let context = module.root().context();
    let numbers = |op: OpRef<'_>| {
        let entries =
            [op.properties(), op.attributes()].into_iter().flat_map(|all| context.dict_entries(all));
        let numbers = |entry: &ttir_ir::NamedAttr| match context.attr_kind(entry.value) {
            AttrKind::Int { value, .. } => vec![value as f64],
            AttrKind::Dense { elements, .. } if elements.is_splat() || elements.len() <= MOST_CONSTANTS => {
                let is_number = crate::dtype_of(elements.ty().element()).is_some();
                let count = if elements.is_splat() { 1 } else { MOST_CONSTANTS };
                if is_number { elements.f64s().take(count).collect() } else { Vec::new() }
            }
            _ => context.as_float(entry.value).into_iter().collect(),
        };
        entries.flat_map(numbers).collect::<Vec<_>>()
    };
    module.root().walk().flat_map(numbers).map(f64::to_bits).collect()
}

fn has_wide_integers(module: &Module) -> bool {
    let values = module.root().walk().flat_map(OpRef::defined_values);
    let mut dtypes = values.filter_map(|value| crate::dtype_of(value.tensor_type()?.element()));
    dtypes.any(|dtype| matches!(dtype, DType::I64 | DType::U64))
}
