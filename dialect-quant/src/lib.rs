//! The uniformly quantized element types of MLIR's `quant` dialect, which TTIR and StableHLO both use.

use std::ops::RangeInclusive;

use ttir_ir::text::{AttrParser, AttrPrinter, ParseResult, Variable};
use ttir_ir::{
    Context, Dims, ElementType, OpError, OpRef, Registry, RegistryError, Signedness, TensorType, TypeKind,
    ensure, op_error, types,
};

types! {
    /// `!quant.uniform<...>`: a stored integer `q` stands for `(q - zero_point) * scale`.
    #[non_exhaustive]
    pub struct Quantized in "!quant.uniform" {
        /// The integer type that is stored, which is signless or unsigned.
        storage: ElementType,
        /// The integers that may be stored.
        range: RangeInclusive<i64>,
        /// The float type of the values that they stand for.
        expressed: ElementType,
        /// The dimension that has a scale per index, or `None` for one scale overall.
        axis: Option<usize>,
        /// The scales.
        scales: Vec<f64>,
        /// One zero point per scale.
        zero_points: Dims,
    } => format("`<` custom<Storage>($storage, $range) `` `:` `` $expressed (`` `:` `` $axis^)? `,`
                 custom<Scales>(ref($axis), $scales, $zero_points) `>`"),
        directive("Storage", parse_storage, print_storage),
        directive("Scales", parse_scales, print_scales),
        check(is_consistent);
}

/// Declares [`Quantized`]. Other forms of `!quant.uniform` are kept as text, and [`Quantized::of`] refuses them.
pub fn register(registry: &Registry) -> Result<(), RegistryError> {
    registry.keep_misfits_as_text("quant");
    registry.declare::<Quantized>()
}

impl Quantized {
    /// Reads `element`. It is `None` for any other kind of type, and an error for a malformed one.
    pub fn of(context: &Context, element: ElementType) -> Result<Option<Self>, OpError> {
        let ElementType::Other(ty) = element else { return Ok(None) };
        match context.type_kind(ty) {
            TypeKind::Opaque(text) if text.starts_with("!quant.uniform<") => Self::from_text(text),
            _ => Ok(context.read(ty)),
        }
    }

    /// The element type of the op's first operand, which must be quantized.
    pub fn of_input(op: OpRef<'_>) -> Result<Self, OpError> {
        quantized(op, op.operands().tensors().at(0).ty(), "its input")
    }

    /// The element type of the op's first result, which must be quantized.
    pub fn of_result(op: OpRef<'_>) -> Result<Self, OpError> {
        quantized(op, op.result_type(0), "its result")
    }

    /// Reads a type that was kept as text, in a registry that says what is wrong with it.
    fn from_text(text: &str) -> Result<Option<Self>, OpError> {
        let strict = Registry::new();
        strict.declare::<Self>().map_err(OpError::new)?;
        let mut context = Context::with_registry(&strict);
        let ty = context.parse_type(text);
        Ok(context
            .read(ty.map_err(|why| op_error!("has a malformed quantized type {text}: {}", why.message))?))
    }
}

fn quantized(op: OpRef<'_>, ty: &TensorType, role: &str) -> Result<Quantized, OpError> {
    let element = Quantized::of(op.context(), ty.element())?;
    let element = element.ok_or_else(|| op_error!("needs a quantized type for {role}, but has {ty}"))?;
    if let Some(axis) = element.axis {
        let (scales, shape) = (element.scales.len() as i64, ty.shape());
        ensure!(
            shape.get(axis) == Some(&scales),
            "has {scales} scales along dimension {axis} of {role}, whose shape is {shape:?}"
        );
    }
    Ok(element)
}

fn is_consistent(ty: &Quantized, _: &Context) -> Result<(), OpError> {
    let whole =
        whole_range(ty.storage).ok_or_else(|| op_error!("needs to store integers of 1 to 32 bits"))?;
    let (low, high) = ty.range.clone().into_inner();
    ensure!(low < high && whole.contains(&low) && whole.contains(&high), "needs a range within {whole:?}");
    ensure!(ty.expressed.is_float(), "needs to stand for floats");
    ensure!(ty.scales.iter().all(|&scale| scale > 0.0 && scale.is_finite()), "needs finite scales above 0");
    let count = ty.scales.len();
    ensure!(count == 1 || count > 1 && ty.axis.is_some(), "needs one scale, or an axis and at least one");
    ensure!(count == ty.zero_points.len(), "needs one zero point per scale");
    Ok(())
}

/// All values of `storage`, if it is a type that can be stored.
fn whole_range(storage: ElementType) -> Option<RangeInclusive<i64>> {
    let ElementType::Int { width: width @ 1..=32, signedness } = storage else { return None };
    let count = 1_i64 << width;
    match signedness {
        Signedness::Signless => Some(-count / 2..=count / 2 - 1),
        Signedness::Unsigned => Some(0..=count - 1),
        Signedness::Signed => None,
    }
}

/// `i8` or `u8`, which may be spelled `si8` and `ui8`, and then `<low:high>` unless that is the whole type.
fn parse_storage(parser: &mut AttrParser<'_, '_>, [storage, range]: [Variable; 2]) -> ParseResult<()> {
    let word = parser.peek_keyword();
    let name = match word.strip_prefix('u') {
        Some(rest) => format!("ui{}", rest.strip_prefix('i').unwrap_or(rest)),
        None => word.strip_prefix('s').unwrap_or(word).to_owned(),
    };
    let found = ElementType::from_name(&name).and_then(|element| Some((element, whole_range(element)?)));
    let (element, mut values) =
        found.ok_or_else(|| parser.error("expected an integer type of 1 to 32 bits"))?;
    parser.keyword()?;
    if parser.eat("<") {
        let low = parser.integer()?;
        parser.expect(":")?;
        values = low..=parser.integer()?;
        parser.expect(">")?;
    }
    parser.set(storage, &element)?;
    parser.set(range, &values)
}

fn print_storage(printer: &mut AttrPrinter<'_>, [storage, range]: [Variable; 2]) {
    let Some((storage, range)) = printer.get::<ElementType>(storage).zip(printer.get(range)) else { return };
    printer.text(&storage.to_string().replace("ui", "u"));
    if whole_range(storage).as_ref() != Some(&range) {
        printer.text("<").integer(*range.start()).text(":").integer(*range.end()).text(">");
    }
}

/// `scale` or `scale:zero_point`, or with an axis, a list of those in braces.
fn parse_scales(parser: &mut AttrParser<'_, '_>, [axis, scales, zeros]: [Variable; 3]) -> ParseResult<()> {
    let (mut all_scales, mut all_zeros) = (Vec::<f64>::new(), Dims::new());
    let mut parse_one = |parser: &mut AttrParser<'_, '_>| {
        all_scales.push(parser.parameter()?);
        all_zeros.push(if parser.eat(":") { parser.integer()? } else { 0 });
        Ok(())
    };
    match parser.get::<usize>(axis) {
        Some(_) => parser.list("{", "}", parse_one)?,
        None => parse_one(parser)?,
    }
    parser.set(scales, &all_scales)?;
    parser.set(zeros, &all_zeros)
}

fn print_scales(printer: &mut AttrPrinter<'_>, [axis, scales, zeros]: [Variable; 3]) {
    let Some((scales, zeros)) = printer.get::<Vec<f64>>(scales).zip(printer.get::<Dims>(zeros)) else {
        return;
    };
    let (open, close) = if printer.get::<usize>(axis).is_some() { ("{", "}") } else { ("", "") };
    for (index, (scale, zero)) in scales.into_iter().zip(zeros).enumerate() {
        printer.text(if index == 0 { open } else { "," }).float(scale);
        if zero != 0 {
            printer.text(":").integer(zero);
        }
    }
    printer.text(close);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context() -> Context {
        let registry = Registry::new();
        register(&registry).unwrap();
        Context::with_registry(&registry)
    }

    fn read(text: &str) -> Result<Option<Quantized>, OpError> {
        let mut context = context();
        let ty = context.parse_type(text).unwrap();
        Quantized::of(&context, ElementType::Other(ty))
    }

    #[test]
    fn reads_one_scale() {
        let ty = read("!quant.uniform<i8:f32, 2.500000e-01:-3>").unwrap().unwrap();
        assert_eq!((ty.storage, ty.range, ty.axis), (ElementType::I8, -128..=127, None));
        assert_eq!((ty.scales, ty.zero_points.to_vec()), (vec![0.25], vec![-3]));
    }

    #[test]
    fn reads_scales_along_an_axis() {
        let ty = read("!quant.uniform<u8<1:200>:bf16:2, {0.5:7, 4.0}>").unwrap().unwrap();
        assert_eq!((ty.storage, ty.expressed, ty.axis), (ElementType::UI8, ElementType::BF16, Some(2)));
        assert_eq!((ty.range, ty.scales, ty.zero_points.to_vec()), (1..=200, vec![0.5, 4.0], vec![7, 0]));
    }

    #[test]
    fn prints_as_mlir_does() {
        let mut context = context();
        for (body, expected) in [
            ("si8<-128:127>:f32,0.5:0", "i8:f32, 5.000000e-01"),
            ("ui8<1:9>:f32:0, {0.5:1, 2.0}", "u8<1:9>:f32:0, {5.000000e-01:1,2.000000e+00}"),
            ("i8:f32:{0:2}, {0.5, 1.0}", "i8:f32:{0:2}, {0.5, 1.0}"),
        ] {
            let ty = context.parse_type(&format!("!quant.uniform<{body}>")).unwrap();
            assert_eq!(context.spell(ty), format!("!quant.uniform<{expected}>"));
            assert_eq!(context.parse_type(&context.spell(ty)), Ok(ty));
        }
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
