//! Uniformly quantized element types, which the IR keeps as text.

use std::ops::RangeInclusive;

use ttir_ir::{Context, ElementType, OpError, Signedness, TypeKind, op_error};

const PREFIX: &str = "!quant.uniform<";

/// `!quant.uniform<...>`: a stored integer `q` stands for `(q - zero_point) * scale`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quantized {
    /// The integer type that is stored.
    pub storage: ElementType,
    /// The integers that may be stored.
    pub range: RangeInclusive<i64>,
    /// The float type of the values that they stand for.
    pub expressed: ElementType,
    /// The dimension that has a scale per index, or `None` for one scale overall.
    pub axis: Option<usize>,
    /// The scales.
    pub scales: Vec<f64>,
    /// One zero point per scale.
    pub zero_points: Vec<i64>,
}

impl Quantized {
    /// Reads `element`. It is `None` for any other kind of type, and an error for a malformed one.
    pub fn of(context: &Context, element: ElementType) -> Result<Option<Self>, OpError> {
        let ElementType::Other(ty) = element else { return Ok(None) };
        let TypeKind::Opaque(text) = context.type_kind(ty) else { return Ok(None) };
        let Some(body) = text.strip_prefix(PREFIX) else { return Ok(None) };
        Self::parse(body).map(Some).ok_or_else(|| op_error!("has a malformed quantized type {text}"))
    }

    fn parse(body: &str) -> Option<Self> {
        let body: String = body.split_whitespace().collect();
        let (types, parameters) = body.strip_suffix('>')?.split_once(',')?;
        let (storage, after_storage) = types.split_at(types.find(['<', ':'])?);
        let storage = parse_storage(storage)?;
        let (range, rest) = parse_range(after_storage, storage)?;
        let rest = rest.strip_prefix(':')?;
        let (expressed, axis, parameters) = match rest.split_once(':') {
            Some((expressed, axis)) => {
                (expressed, Some(axis.parse().ok()?), parameters.strip_prefix('{')?.strip_suffix('}')?)
            }
            None => (rest, None, parameters),
        };
        let expressed = ElementType::from_name(expressed).filter(|element| element.is_float())?;
        let (scales, zero_points): (Vec<_>, _) =
            parameters.split(',').map(parse_parameter).collect::<Option<_>>()?;
        (axis.is_some() || scales.len() == 1).then_some(Self {
            storage,
            range,
            expressed,
            axis,
            scales,
            zero_points,
        })
    }
}

/// The quant dialect also spells `ui8` as `u8`, and stores at most 32 bits.
fn parse_storage(name: &str) -> Option<ElementType> {
    let storage = match name.strip_prefix('u').and_then(|width| width.parse().ok()) {
        Some(width) => ElementType::Int { width, signedness: Signedness::Unsigned },
        None => ElementType::from_name(name)?,
    };
    matches!(storage, ElementType::Int { width: 1..=32, .. }).then_some(storage)
}

fn full_range(storage: ElementType) -> RangeInclusive<i64> {
    let count = 1_i64 << storage.width().map_or(32, |width| width.min(32));
    if storage.is_unsigned() { 0..=count - 1 } else { -count / 2..=count / 2 - 1 }
}

/// Reads an optional `<low:high>`, and returns the text after it.
fn parse_range(text: &str, storage: ElementType) -> Option<(RangeInclusive<i64>, &str)> {
    let full = full_range(storage);
    let Some(text) = text.strip_prefix('<') else { return Some((full, text)) };
    let (bounds, rest) = text.split_once('>')?;
    let (low, high) = bounds.split_once(':')?;
    let (low, high) = (low.parse().ok()?, high.parse().ok()?);
    (low < high && full.contains(&low) && full.contains(&high)).then_some((low..=high, rest))
}

fn parse_parameter(text: &str) -> Option<(f64, i64)> {
    let (scale, zero_point) = text.split_once(':').unwrap_or((text, "0"));
    let scale = match scale.strip_prefix("0x") {
        Some(bits) => f64::from_bits(u64::from_str_radix(bits, 16).ok()?),
        None => scale.parse().ok()?,
    };
    (scale > 0.0 && scale.is_finite()).then_some((scale, zero_point.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Option<Quantized>, OpError> {
        let mut context = Context::new();
        let ty = context.intern_type(TypeKind::Opaque(text));
        Quantized::of(&context, ElementType::Other(ty))
    }

    #[test]
    fn reads_one_scale() {
        let ty = read("!quant.uniform<i8:f32, 2.500000e-01:-3>").unwrap().unwrap();
        assert_eq!((ty.storage, ty.range, ty.axis), (ElementType::I8, -128..=127, None));
        assert_eq!((ty.scales, ty.zero_points), (vec![0.25], vec![-3]));
    }

    #[test]
    fn reads_scales_along_an_axis() {
        let ty = read("!quant.uniform<u8<1:200>:bf16:2, {0.5:7, 4.0}>").unwrap().unwrap();
        assert_eq!((ty.storage, ty.expressed, ty.axis), (ElementType::UI8, ElementType::BF16, Some(2)));
        assert_eq!((ty.range, ty.scales, ty.zero_points), (1..=200, vec![0.5, 4.0], vec![7, 0]));
    }

    #[test]
    fn refuses_malformed_types() {
        for body in
            ["i8:f32", "i64:f32, 1.0", "i8:f32, 0.0", "i8:i8, 1.0", "i8<0:300>:f32, 1.0", "i8:f32, 1.0, 2.0"]
        {
            assert!(read(&format!("!quant.uniform<{body}>")).is_err(), "{body}");
        }
        assert_eq!(read("!ttcore.tile<32x32, bf16>"), Ok(None));
    }
}
