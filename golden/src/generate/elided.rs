//! Values for the constants whose data a dump has left out.

use std::collections::{HashMap, HashSet};

use ttir_ir::text::ELIDED;
use ttir_ir::{AttrKind, Bytes, DenseElements, LocKind, Module, OpId, OpRef, Position, TensorType, ValueRef};

use super::stream::deferred;
use crate::kernel::Shape;
use crate::lazy::count;
use crate::{Callee, DType, Draw, Entry, EvalError, Evaluator, dtype_of, stored_type};

/// The constants of a module that have no data, and the values that are made up for them.
///
/// Like [generated arguments](crate::generate_arguments), those suit the ops that consume them. Floats are such as
/// `bf16` holds, so that a stage which changes their type keeps them.
pub struct Elided {
    /// In the order in which the results need them. That stays when a pass moves them.
    constants: Vec<Constant>,
    /// Whether some may have been paired the wrong way round.
    is_ambiguous: bool,
}

struct Constant {
    op: OpId,
    /// Its place among them in the text.
    place: usize,
    ty: TensorType,
    /// Its sizes, but for those of 1.
    shape: Shape,
    /// The name of its resource.
    key: Option<String>,
    location: Option<String>,
    recipe: Recipe,
    kinship: Kinship,
}

#[derive(Clone, Copy)]
struct Recipe {
    seed: u64,
    draw: Draw,
    dtype: DType,
}

/// What says that a constant has the data of one in another stage, from the most to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Resource,
    Location,
    Guess,
}

type Identity = fn(&Constant) -> Option<String>;

/// What constants are paired by, in turn. A pass that folds a transpose into one may keep its location.
const PAIRINGS: [(Identity, Kinship); 5] = [
    (|it| Some(format!("{} {}", it.key.as_ref()?, count(&it.shape))), Kinship::Resource),
    (
        |it| Some(format!("{} {:?}", it.location.as_ref().filter(|_| !it.is_square())?, it.shape)),
        Kinship::Location,
    ),
    (|it| Some(format!("{} {:?}", it.location.as_ref()?, it.shape)), Kinship::Guess),
    (|it| Some(format!("{:?}", it.shape)), Kinship::Guess),
    (|it| Some(count(&it.shape).to_string()), Kinship::Guess),
];

impl Elided {
    /// Those of `module`, with values from `seed`.
    pub fn of(module: &Module, seed: u64) -> Self {
        let mut constants: Vec<_> = module.root().walk().filter_map(Constant::of).collect();
        constants.iter_mut().enumerate().for_each(|(place, constant)| constant.place = place);
        if constants.len() > 1 {
            let order = order_of_need(module);
            constants.sort_by_key(|constant| order.get(&constant.op).copied().unwrap_or(usize::MAX));
        }
        let mut namesakes = HashMap::<_, u64>::new();
        for constant in &mut constants {
            let count = namesakes.entry(constant.shape.clone()).or_default();
            let identity = match &constant.key {
                Some(key) => key.bytes().map(u64::from).collect(),
                None => constant
                    .shape
                    .iter()
                    .map(|&size| size as u64)
                    .chain([std::mem::replace(count, *count + 1)])
                    .collect::<Vec<_>>(),
            };
            let mix =
                |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
            constant.recipe.seed = identity.into_iter().fold(!seed, mix);
        }
        Self { constants, is_ambiguous: false }
    }

    /// Those of a later `stage` of this module. Each has the values of the one here that it stands for.
    pub fn in_stage(&self, stage: &Module) -> Self {
        // One that stands for none must not happen to have another's values.
        let mut later = Self::of(stage, self.constants.first().map_or(0, |first| first.recipe.seed));
        let mut unpaired = [&self.constants, &later.constants].map(|all| Vec::from_iter(0..all.len()));
        for (identity, kinship) in PAIRINGS {
            let mut groups = HashMap::<_, [Vec<usize>; 2]>::new();
            for (side, all) in [&self.constants, &later.constants].into_iter().enumerate() {
                for (identity, &index) in
                    unpaired[side].iter().filter_map(|index| Some((identity(&all[*index])?, index)))
                {
                    groups.entry(identity).or_default()[side].push(index);
                }
            }
            let mut paired = [HashSet::new(), HashSet::new()];
            for [mut ours, theirs] in groups.into_values() {
                if kinship == Kinship::Resource && !ours.is_empty() {
                    ours.resize(theirs.len(), ours[0]);
                }
                if ours.len() != theirs.len() {
                    continue;
                }
                // Two that have changed places in the text may as well have been swapped by a fault.
                let places = |all: &[Constant], pair: &[usize]| all[pair[0]].place < all[pair[1]].place;
                let mut neighbours = ours.windows(2).zip(theirs.windows(2));
                let is_reordered =
                    neighbours.any(|(a, b)| places(&self.constants, a) != places(&later.constants, b));
                later.is_ambiguous |= is_reordered && kinship != Kinship::Resource;
                let kinship =
                    if ours.len() > 1 && kinship == Kinship::Location { Kinship::Guess } else { kinship };
                for (&ours, &theirs) in ours.iter().zip(&theirs) {
                    (later.constants[theirs].recipe, later.constants[theirs].kinship) =
                        (self.constants[ours].recipe, kinship);
                }
                paired[0].extend(ours);
                paired[1].extend(theirs);
            }
            unpaired
                .iter_mut()
                .zip(paired)
                .for_each(|(unpaired, paired)| unpaired.retain(|it| !paired.contains(it)));
        }
        later
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.constants.len()
    }

    /// Whether the module has all its data.
    pub fn is_empty(&self) -> bool {
        self.constants.is_empty()
    }

    /// The memory that their values take.
    pub fn bytes(&self) -> u64 {
        let size = |it: &Constant| count(&it.shape) as u64 * it.ty.element().byte_size().unwrap_or(8) as u64;
        self.constants.iter().map(size).fold(0, u64::saturating_add)
    }

    /// Of a [later stage](Self::in_stage): whether nothing says which of several like constants is which.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    /// Whether the data that is missing from these `constants` of this module and of a [`later`](Self::in_stage)
    /// stage could make up for a difference between the ops that use them. `is_foldable` says that some of those
    /// ops compute on constants alone.
    pub fn could_explain(&self, later: &Self, constants: [&[OpRef<'_>]; 2], is_foldable: bool) -> bool {
        let [ours, theirs] = [(self, constants[0]), (later, constants[1])].map(|(elided, ops)| {
            elided.constants.iter().filter(|it| ops.iter().any(|op| op.id() == it.op)).collect::<Vec<_>>()
        });
        let least = if is_foldable { Kinship::Resource } else { Kinship::Location };
        let is_sure = |constant: &Constant| constant.kinship <= least;
        let has_sure_twin = |ours: &Constant| {
            later.constants.iter().any(|it| it.recipe.seed == ours.recipe.seed && is_sure(it))
        };
        !(ours.into_iter().all(has_sure_twin) && theirs.into_iter().all(is_sure))
    }

    /// Puts the values into `module`, which these are of.
    pub fn fill(&self, module: &mut Module) -> Result<(), EvalError> {
        let evaluator = Evaluator::default();
        for Constant { op, ty, shape, recipe, .. } in &self.constants {
            let (Recipe { seed, draw, dtype }, at) = (*recipe, module.op(*op));
            let value = deferred(dtype, shape, seed, move |stream| stream.values(draw, dtype));
            let value = value.cast(dtype_of(ty.element()).unwrap_or(dtype));
            let tensor =
                evaluator.fetch(&value).map_err(|error| EvalError::backend(at, error))?.swap_remove(0);
            let dense = DenseElements::from_bytes(ty.clone(), Bytes::new(tensor.storage().clone()));
            let dense = dense.ok_or_else(|| EvalError::at(at, "no values can be made up for its type"))?;
            let attr = module.context_mut().dense_attr(&dense);
            module.set_attr(*op, "value", attr);
        }
        Ok(())
    }
}

impl Constant {
    fn of(op: OpRef<'_>) -> Option<Self> {
        let (context, result) = (op.context(), op.results().first().filter(|_| op.operands().len() <= 1)?);
        let AttrKind::DenseResource { key, ty } = context.attr_kind(op.attr("value")?) else { return None };
        let (ty, (_, shape)) =
            (context.as_tensor(ty).filter(|_| !context.has_resource(key))?, stored_type(result).ok()?);
        let dtype = dtype_of(ty.element()).map(|dtype| if dtype.is_float() { DType::BF16 } else { dtype })?;
        let has_location = match context.loc_kind(op.loc()) {
            LocKind::File { line, column, .. } => op.position() != Some(Position { line, column }),
            kind => !matches!(kind, LocKind::Unknown),
        };
        Some(Self {
            op: op.id(),
            place: 0,
            ty: ty.clone(),
            shape: shape.into_iter().filter(|&size| size != 1).collect(),
            key: Some(context.str(key)).filter(|&key| key != ELIDED).map(String::from),
            location: has_location.then(|| context.display(op.loc())),
            recipe: Recipe { seed: 0, draw: Draw::suiting(result), dtype },
            kinship: Kinship::Guess,
        })
    }

    /// Whether it has two dimensions of one size.
    fn is_square(&self) -> bool {
        self.shape.iter().collect::<HashSet<_>>().len() < self.shape.len()
    }
}

/// Numbers the ops as a search from the results meets them, which takes operands from left to right.
fn order_of_need(module: &Module) -> HashMap<OpId, usize> {
    let ends = |op: OpRef<'_>| -> Vec<OpId> {
        op.regions().filter_map(|region| region.entry()?.terminator()).map(OpRef::id).collect()
    };
    let mut pending: Vec<_> =
        Entry::public(module).iter().rev().flat_map(|entry| ends(*entry.function())).collect();
    let mut order = HashMap::new();
    while let Some(op) = pending.pop().map(|op| module.op(op)) {
        if !order.contains_key(&op.id()) {
            order.insert(op.id(), order.len());
            pending.extend(ends(Callee::of(op).map_or(op, |callee| *callee.function())));
            pending.extend(op.operands().iter().rev().filter_map(ValueRef::defining_op).map(OpRef::id));
        }
    }
    order
}
