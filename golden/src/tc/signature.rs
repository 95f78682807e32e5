//! Reads a `def` up to its body.

use ttir_ir::ElementType;

use super::affine::Affine;
use super::attribute::Attribute;
use super::scanner::{Parsed, Place, Scanner};
use super::spec::{Def, Element, Tensor};
use crate::MAX_RANK;

/// The most inputs, outputs, attributes or interfaces of one `def`.
const MAX_ITEMS: usize = 64;

/// The most names of sizes in one `def`.
const MAX_SYMBOLS: usize = 256;

pub(super) const PARENTHESES: [&str; 2] = ["(", ")"];

/// Gives the `def` without statements, and the place of its name.
pub(super) fn read(scanner: &mut Scanner<'_>) -> Parsed<(Def, Place)> {
    skip_header(scanner)?;
    scanner.expect("def")?;
    let (name, place) = scanner.name("the name of an op")?;
    let mut def = Def { name: name.into(), ..Def::default() };
    // Sizes may name attributes, which are declared after them, so the tensors are read twice.
    let mut again = scanner.clone();
    read_tensors(scanner, &mut Def::default(), |scanner, _, _, _| {
        subscripts(scanner).map(|_| Affine::Const(0))
    })?;
    if scanner.eat("attr") {
        for (attribute, place) in scanner.list(PARENTHESES, MAX_ITEMS, Attribute::read)? {
            if def.attribute(&attribute.name).is_some() {
                return Err(scanner
                    .error_at(place, format_args!("the attribute '{}' is declared twice", attribute.name)));
            }
            def.attributes.push(attribute);
        }
        def.attributes.sort_by(|a, b| a.name.cmp(&b.name));
    }
    read_tensors(&mut again, &mut def, |scanner, def, name, place| {
        attribute_element(scanner, def, name, place)?.map_or_else(|| symbol(scanner, def, name, place), Ok)
    })?;
    def.doc = scanner.doc()?.map(unindented).unwrap_or_default();
    Ok((def, place))
}

fn symbol(scanner: &Scanner<'_>, def: &mut Def, name: &str, place: Place) -> Parsed<Affine> {
    match intern(&mut def.symbols, name) {
        MAX_SYMBOLS.. => {
            Err(scanner.error_at(place, format_args!("an op may name {MAX_SYMBOLS} sizes at most")))
        }
        symbol => Ok(Affine::Symbol(symbol)),
    }
}

/// `ods_def<Class> implements_interface<A, B>:` names C++ classes, which mean nothing here.
fn skip_header(scanner: &mut Scanner<'_>) -> Parsed<()> {
    if !scanner.eat("ods_def") {
        return Ok(());
    }
    let names = |scanner: &mut Scanner<'_>, limit| {
        scanner.list(["<", ">"], limit, |scanner| scanner.name("a name").map(drop))
    };
    names(scanner, 1)?;
    if scanner.eat("implements_interface") {
        names(scanner, MAX_ITEMS)?;
    }
    scanner.expect(":")
}

fn read_tensors<'t>(
    scanner: &mut Scanner<'t>,
    def: &mut Def,
    resolve: impl Fn(&mut Scanner<'t>, &mut Def, &'t str, Place) -> Parsed<Affine>,
) -> Parsed<()> {
    let mut tensor = |scanner: &mut Scanner<'t>| {
        let (name, place) = scanner.name("the name of a tensor")?;
        if def.tensor(name).is_some() {
            return Err(scanner.error_at(place, format_args!("the tensor '{name}' is declared twice")));
        }
        scanner.expect(":")?;
        let (spelled, _) = scanner.name("an element type")?;
        let element =
            ElementType::from_name(spelled).map_or_else(|| Element::Variable(spelled.into()), Element::Exact);
        let dims = scanner.list(PARENTHESES, MAX_RANK, |scanner| {
            Affine::read(scanner, &mut |scanner, name, place| resolve(scanner, def, name, place))
        })?;
        def.tensors.push(Tensor { name: name.into(), element, dims });
        Ok(())
    };
    let input_count = scanner.list(PARENTHESES, MAX_ITEMS, &mut tensor)?.len();
    scanner.expect("->")?;
    let place = scanner.place();
    if scanner.list(PARENTHESES, MAX_ITEMS, &mut tensor)?.is_empty() {
        return Err(scanner.error_at(place, "an op needs an output"));
    }
    def.input_count = input_count;
    Ok(())
}

fn subscripts(scanner: &mut Scanner<'_>) -> Parsed<Vec<i64>> {
    let integer =
        |scanner: &mut Scanner<'_>| scanner.integer()?.ok_or_else(|| scanner.expected("an integer"));
    if scanner.sees("[") { scanner.list(["[", "]"], MAX_RANK, integer) } else { Ok(Vec::new()) }
}

/// What `name`, and any `[1, 2]` after it, stands for if it is an attribute.
pub(super) fn attribute_element(
    scanner: &mut Scanner<'_>,
    def: &Def,
    name: &str,
    place: Place,
) -> Parsed<Option<Affine>> {
    let subscripts = subscripts(scanner)?;
    let element = match def.attribute(name) {
        Some(index) => def.attributes[index]
            .position(&subscripts)
            .map(|position| Some(Affine::Attribute(index, position))),
        None if subscripts.is_empty() => Ok(None),
        None => Err(format!("there is no attribute '{name}'")),
    };
    element.map_err(|why| scanner.error_at(place, why))
}

pub(super) fn intern(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    })
}

fn unindented(doc: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common =
        doc.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    let lines: Vec<_> = doc.lines().map(|line| line[indentation(line).min(common)..].trim_end()).collect();
    lines.join("\n").trim().into()
}
