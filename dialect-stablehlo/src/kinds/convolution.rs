//! The roles of a convolution's dimensions, and their text: `[b, 0, f]x[0, i, o]->[b, 0, f]`.

use ttir_ir::text::{AttrParser, AttrPrinter, ParseResult, Variable};
use ttir_ir::{Dims, attrs};

attrs! {
    /// The role of each dimension of a convolution's input, kernel and output.
    #[derive(Default)]
    pub struct ConvDimensions in "#stablehlo.conv" {
        input_batch_dimension: i64 = 0,
        input_feature_dimension: i64 = 0,
        input_spatial_dimensions: Dims = Dims::new(),
        kernel_input_feature_dimension: i64 = 0,
        kernel_output_feature_dimension: i64 = 0,
        kernel_spatial_dimensions: Dims = Dims::new(),
        output_batch_dimension: i64 = 0,
        output_feature_dimension: i64 = 0,
        output_spatial_dimensions: Dims = Dims::new(),
    } => directive("Layouts", parse_layouts, print_layouts), format("`<` custom<Layouts>(
        $input_batch_dimension, $input_feature_dimension, $input_spatial_dimensions,
        $kernel_input_feature_dimension, $kernel_output_feature_dimension, $kernel_spatial_dimensions,
        $output_batch_dimension, $output_feature_dimension, $output_spatial_dimensions) `>`");
}

/// For the input, the kernel and the output: what comes before its layout, and its two letters.
const LAYOUTS: [(&str, [&str; 2]); 3] = [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])];

/// The keys after `raw`, the form that can also hold numbers which are no layout.
const RAW_KEYS: [&str; 9] = [
    "input_batch_dimension",
    "input_feature_dimension",
    "input_spatial_dimensions",
    "kernel_input_feature_dimension",
    "kernel_output_feature_dimension",
    "kernel_spatial_dimensions",
    "output_batch_dimension",
    "output_feature_dimension",
    "output_spatial_dimensions",
];

fn parse_layouts(parser: &mut AttrParser<'_, '_>, fields: [Variable; 9]) -> ParseResult<()> {
    if parser.eat("raw") {
        return parse_raw(parser, fields);
    }
    for ((lead, letters), fields) in LAYOUTS.into_iter().zip(fields.chunks(3)) {
        if !lead.is_empty() {
            parser.expect(lead)?;
        }
        let order = parse_layout(parser, letters)?;
        parser.set(fields[0], &order[0])?;
        parser.set(fields[1], &order[1])?;
        parser.set(fields[2], &Dims::from(&order[2..]))?;
    }
    Ok(())
}

/// Gives the positions of the two letters, and then those of the spatial dimensions.
fn parse_layout(parser: &mut AttrParser<'_, '_>, letters: [&str; 2]) -> ParseResult<Dims> {
    let [first, second] = letters;
    let misfit =
        parser.error(format!("a layout needs '{first}', '{second}' and the numbers from 0, once each"));
    let mut roles = Vec::new();
    parser.list("[", "]", |parser| {
        let role = match letters.iter().position(|letter| parser.eat(letter)) {
            Some(letter) => Some(letter as i64),
            None => Some(parser.integer()?).filter(|&number| number >= 0).and_then(|it| it.checked_add(2)),
        };
        roles.push((role, roles.len() as i64));
        Ok(())
    })?;
    roles.sort_unstable();
    let is_complete = roles.len() >= 2 && roles.iter().zip(0..).all(|(role, wanted)| role.0 == Some(wanted));
    if is_complete { Ok(roles.iter().map(|role| role.1).collect()) } else { Err(misfit) }
}

fn parse_raw(parser: &mut AttrParser<'_, '_>, fields: [Variable; 9]) -> ParseResult<()> {
    let mut next = RAW_KEYS.iter().position(|key| parser.eat(key));
    while let Some(index) = next {
        parser.expect("=")?;
        parser.variable(fields[index])?;
        // In an op's text, a comma after the last field comes before the window.
        next = RAW_KEYS.iter().position(|key| parser.eat_after_comma(key));
    }
    Ok(())
}

fn print_layouts(printer: &mut AttrPrinter<'_>, fields: [Variable; 9]) {
    let layouts = LAYOUTS.iter().zip(fields.chunks(3));
    let texts =
        layouts.map(|(&(lead, letters), fields)| Some(lead.to_owned() + &layout(printer, letters, fields)?));
    match texts.collect::<Option<String>>() {
        Some(text) => printer.text(&text),
        None => printer.text("raw ").list(RAW_KEYS.iter().zip(fields), |printer, (key, field)| {
            printer.text(key).text(" = ").variable(field)
        }),
    };
}

/// `[b, 0, f]`, if the fields give each position exactly one role.
fn layout(printer: &AttrPrinter<'_>, letters: [&str; 2], fields: &[Variable]) -> Option<String> {
    let positions =
        [printer.get(fields[0])?, printer.get(fields[1])?].into_iter().chain(printer.get::<Dims>(fields[2])?);
    let names = letters.map(String::from).into_iter().chain((0..).map(|number: usize| number.to_string()));
    let mut roles: Vec<(i64, String)> = positions.zip(names).collect();
    roles.sort_unstable();
    let is_complete = roles.iter().zip(0..).all(|(role, position)| role.0 == position);
    is_complete.then(|| format!("[{}]", roles.into_iter().map(|role| role.1).collect::<Vec<_>>().join(", ")))
}
