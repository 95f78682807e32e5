//! The kinds of attribute that TTIR's ops have, with those of `ttir_ir`.

pub use ttir_ir::kinds::*;
use ttir_ir::{Attr, AttrConstraint, AttrKind, AttrValue, Context, Dims, attr_kinds, enum_attr};

enum_attr! {
    /// How values are combined.
    #[non_exhaustive]
    pub enum ReduceType in "#ttcore.reduce_type" {
        Sum = "sum", Mean = "mean", Max = "max", Min = "min", Std = "std", Var = "var", Prod = "prod",
        Invalid = "invalid",
    }

    /// How a tensor is spread over a mesh.
    #[non_exhaustive]
    pub enum ShardType in "#ttcore.shard_type" { Replicate = "replicate", Maximal = "maximal", Devices = "devices" }

    /// Whether a tensor is being split over a mesh or joined from it.
    pub enum ShardDirection in "#ttcore.shard_direction" { FullToShard = "full_to_shard", ShardToFull = "shard_to_full" }

    /// Whether a function's argument or result is already split over the mesh.
    #[non_exhaustive]
    pub enum ShardStatus in "#ttcore.shard_status" { Presharded = "presharded", Unsharded = "unsharded" }

    /// What a function's argument holds.
    #[non_exhaustive]
    pub enum ArgumentType in "#ttcore.argument_type" {
        Input = "input", Parameter = "parameter", Constant = "constant", Default = "default",
    }

    /// Which scores attention hides.
    #[non_exhaustive]
    pub enum AttentionMaskType in "#ttcore.attention_mask_type" {
        None = "none", Causal = "causal", Arbitrary = "arbitrary",
    }

    /// Where a buffer lives.
    #[non_exhaustive]
    pub enum MemorySpace in "#ttcore.memory_space" {
        System = "system", Mmio = "mmio", Dram = "dram", L1 = "l1", Dst = "dst",
    }

    /// The activation inside each expert.
    pub enum MoeActivationFunction in "#ttcore.moe_activation_function" { Silu = "silu", Swiglu = "swiglu" }
}

attr_kinds! {
    /// `1 : i32` or `array<i32: 1, 2>`. The scalar reads as a list of one, and a list of one builds it.
    I32OrArray = "i32 | array<i32>", reads Dims, takes &'a [i64],
    |context, attr| read_scalar_or_array::<I32>(context, attr),
    |context, value| make_scalar_or_array::<I32>(context, value);

    /// As [`I32OrArray`], with `1 : si32` for the scalar.
    Si32OrArray = "si32 | array<i32>", reads Dims, takes &'a [i64],
    |context, attr| read_scalar_or_array::<Si32>(context, attr),
    |context, value| make_scalar_or_array::<Si32>(context, value);

    /// `0.5 : f32` or `1 : i32`. A builder takes `0.5.into()` or `1.into()`.
    F32OrI32 = "f32 | i32", reads Number, takes Number,
    |context, attr| F32::read(context, attr).map(Number::Float).or_else(|| I32::read(context, attr).map(Number::Int)),
    |context, value| if value.as_int().is_some() { I32::make(context, value) } else { F32::make(context, value) };

    /// `#ttcore.metal_layout<...>`, read and given as that whole text.
    MetalLayout = "#ttcore.metal_layout<...>", reads &'a str, takes &'a str,
    |context, attr| opaque_body(context, attr, "#ttcore.metal_layout").and(context.as_opaque(attr)),
    |context, value| Some(context.intern_attr(AttrKind::Opaque(value.as_str()?)));
}

fn read_scalar_or_array<K>(context: &Context, attr: Attr) -> Option<Dims>
where
    K: for<'m> AttrConstraint<Value<'m> = i64>,
{
    K::read(context, attr)
        .map(|scalar| Dims::from_elem(scalar, 1))
        .or_else(|| I32Array::read(context, attr).map(Dims::from))
}

fn make_scalar_or_array<K: AttrConstraint>(context: &mut Context, value: &AttrValue) -> Option<Attr> {
    match value.as_list() {
        None => K::make(context, value),
        Some([scalar]) => K::make(context, scalar),
        Some(_) => I32Array::make(context, value),
    }
}

/// The value of an [`F32OrI32`] attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// An `f32`.
    Float(f64),
    /// An `i32`.
    Int(i64),
}

impl Number {
    /// The value, which an `f64` holds exactly in both cases.
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Float(value) => value,
            Number::Int(value) => value as f64,
        }
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Number::Float(value)
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Number::Int(value)
    }
}

impl From<Number> for AttrValue {
    fn from(number: Number) -> Self {
        match number {
            Number::Float(value) => value.into(),
            Number::Int(value) => value.into(),
        }
    }
}

/// `#ttir<flattened_compat ...>`: the sizes of an image batch that is laid out as `1 x 1 x NHW x C`.
///
/// As a plain value it is the list of its three sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlattenedCompat {
    /// `N`.
    pub batch_size: i64,
    /// `H`.
    pub input_height: i64,
    /// `W`.
    pub input_width: i64,
}

impl From<FlattenedCompat> for AttrValue {
    fn from(sizes: FlattenedCompat) -> Self {
        [sizes.batch_size, sizes.input_height, sizes.input_width].into()
    }
}

impl AttrConstraint for FlattenedCompat {
    const NAME: &'static str = "#ttir<flattened_compat ...>";
    type Value<'m> = Self;
    type Arg<'a> = Self;

    fn read(context: &Context, attr: Attr) -> Option<Self> {
        let fields = opaque_body(context, attr, "#ttir")?.strip_prefix("flattened_compat")?;
        let field = |name: &str| {
            let mut entries = fields.split(',').filter_map(|entry| entry.split_once('='));
            entries.find(|(key, _)| key.trim() == name)?.1.trim().parse().ok()
        };
        Some(Self {
            batch_size: field("batch_size")?,
            input_height: field("input_height")?,
            input_width: field("input_width")?,
        })
    }

    fn make(context: &mut Context, value: &AttrValue) -> Option<Attr> {
        let [batch, height, width] = value.as_ints()?[..] else { return None };
        let text = format!(
            "#ttir<flattened_compat batch_size = {batch}, input_height = {height}, input_width = {width}>"
        );
        Some(context.intern_attr(AttrKind::Opaque(&text)))
    }
}

#[cfg(test)]
mod tests {
    use ttir_ir::{ConstraintInfo, Type};

    use super::*;

    fn opaque(context: &mut Context, text: &str) -> Attr {
        context.intern_attr(AttrKind::Opaque(text))
    }

    #[test]
    fn an_enum_accepts_only_its_own_cases() {
        let context = &mut Context::new();
        let max = opaque(context, "#ttcore.reduce_type<max>");
        assert_eq!(ReduceType::read(context, max), Some(ReduceType::Max));
        assert_eq!(ShardType::read(context, max), None);
        assert_eq!(ReduceType::make(context, &"max".into()), Some(max));
        assert_eq!(ReduceType::make(context, &"median".into()), None);
    }

    #[test]
    fn a_scalar_or_array_reads_as_a_list() {
        let context = &mut Context::new();
        let kind = ConstraintInfo::of::<I32OrArray>();
        let (scalar, pair) = (context.int_attr(3, Type::I32), kind.make(context, &[1, 2].into()).unwrap());
        assert_eq!(kind.make(context, &[3].into()), Some(scalar));
        assert_eq!(I32OrArray::read(context, scalar).unwrap()[..], [3]);
        assert_eq!(context.as_int_array(pair), Some(&[1, 2][..]));
        assert_eq!(Si32OrArray::read(context, scalar), None);
        assert_eq!(kind.make(context, &(1_i64 << 31).into()), None);
    }

    #[test]
    fn flattened_sizes_come_in_any_order() {
        let context = &mut Context::new();
        let attr =
            opaque(context, "#ttir<flattened_compat input_width=7, batch_size = 2, input_height = 5,>");
        let sizes = FlattenedCompat { batch_size: 2, input_height: 5, input_width: 7 };
        assert_eq!(FlattenedCompat::read(context, attr), Some(sizes));
        let made = FlattenedCompat::make(context, &sizes.into()).unwrap();
        assert_eq!(FlattenedCompat::read(context, made), Some(sizes));
    }
}
