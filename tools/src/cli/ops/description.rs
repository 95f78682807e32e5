//! What is told of one op. Its fields are those of the JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use ttir_golden::SEMANTICS;
use ttir_ir::{AttrSpec, AttrValue, Count, OpDef, Registry, ValueSpec};

use crate::table::write_table;

#[derive(Serialize)]
pub(super) struct Description {
    pub(super) name: String,
    doc: String,
    operands: Vec<Group>,
    results: Vec<Group>,
    attributes: Vec<Attribute>,
    traits: Vec<String>,
    backends: &'static [&'static str],
    no_values_because: Option<String>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    count: &'static str,
    written: bool,
}

#[derive(Serialize)]
struct Attribute {
    name: String,
    kind: String,
    optional: bool,
    #[serde(serialize_with = "default_as_json")]
    default: Option<AttrValue>,
    cases: &'static [&'static str],
}

impl Description {
    pub(super) fn of(registry: &Registry, def: &OpDef) -> Self {
        let semantics = registry.get_attr(def, &SEMANTICS).ok().flatten();
        let no_values_because =
            semantics.as_ref().and_then(|semantics| semantics.why_undefined()).map(String::from);
        let backends: &[&str] = match semantics.filter(|_| no_values_because.is_none()) {
            Some(semantics) if semantics.is_host_only() => &["cpu", "reference"],
            Some(_) => &["cpu", "gpu", "reference"],
            None => &[],
        };
        Self {
            name: def.name.to_string(),
            doc: def.doc.trim().into(),
            operands: def.operands.iter().map(Group::of).collect(),
            results: def.results.iter().map(Group::of).collect(),
            attributes: def.attributes.iter().map(Attribute::of).collect(),
            traits: def.traits.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
            backends,
            no_values_because,
        }
    }

    pub(super) fn first_sentence(&self) -> String {
        let text = self.doc.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        text.split_inclusive(". ").next().unwrap_or_default().trim_end().into()
    }

    fn signature(&self) -> String {
        let list = |groups: &[Group]| groups.iter().map(Group::spelling).collect::<Vec<_>>().join(", ");
        format!("{}({}) -> ({})", self.name, list(&self.operands), list(&self.results))
    }

    fn facts(&self) -> impl Iterator<Item = String> {
        let list = |label, items: String| (!items.is_empty()).then(|| format!("{label}: {items}."));
        let undefined = self.no_values_because.clone().unwrap_or_default();
        [
            list("Traits", self.traits.join(", ")),
            list("Backends", self.backends.join(", ")),
            list("No values", undefined),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n\n{}\n", self.signature(), self.doc)?;
        if !self.attributes.is_empty() {
            let rows = [ATTRIBUTE_COLUMNS.map(String::from)]
                .into_iter()
                .chain(self.attributes.iter().map(Attribute::cells));
            write_table(out, &rows.map(Vec::from).collect::<Vec<_>>())?;
            writeln!(out)?;
        }
        self.facts().try_for_each(|fact| writeln!(out, "{fact}"))
    }

    pub(super) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "## {}\n\n`{}`\n\n{}\n", self.name, self.signature(), self.doc)?;
        if !self.attributes.is_empty() {
            writeln!(out, "| {} |\n|---|---|---|", ATTRIBUTE_COLUMNS.join(" | "))?;
            for [name, kind, default] in self.attributes.iter().map(Attribute::cells) {
                writeln!(out, "| `{name}` | `{}` | {default} |", kind.replace('|', "\\|"))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "{}", self.facts().collect::<Vec<_>>().join(" "))
    }
}

impl Group {
    fn of(spec: &ValueSpec) -> Self {
        let count = match spec.count {
            Count::Single => "single",
            Count::Optional => "optional",
            Count::Variadic => "variadic",
        };
        Self { name: spec.name.to_string(), count, written: spec.is_written }
    }

    fn spelling(&self) -> String {
        let suffix = match self.count {
            "optional" => "?",
            "variadic" => "...",
            _ => "",
        };
        format!("{}{}{suffix}", if self.written { "inout " } else { "" }, self.name)
    }
}

const ATTRIBUTE_COLUMNS: [&str; 3] = ["attribute", "kind", "default"];

impl Attribute {
    fn of(spec: &AttrSpec) -> Self {
        Self {
            name: spec.name.to_string(),
            kind: spec.kind.name().into(),
            optional: !spec.is_required(),
            default: spec.default.clone(),
            cases: spec.kind.cases(),
        }
    }

    fn cells(&self) -> [String; 3] {
        let kind = if self.cases.is_empty() {
            self.kind.clone()
        } else {
            format!("{}: {}", self.kind, self.cases.join(", "))
        };
        let absent = if self.optional { "none" } else { "required" };
        [self.name.clone(), kind, self.default.as_ref().map_or(absent.into(), ToString::to_string)]
    }
}

fn default_as_json<S: Serializer>(default: &Option<AttrValue>, serializer: S) -> Result<S::Ok, S::Error> {
    default.as_ref().map(json).serialize(serializer)
}

/// What JSON has no form for, such as an infinity or a type, is text.
fn json(value: &AttrValue) -> Json {
    match value {
        AttrValue::Unit => true.into(),
        AttrValue::Bool(flag) => (*flag).into(),
        AttrValue::Int(number) => (*number).into(),
        AttrValue::Float(number) if number.is_finite() => (*number).into(),
        AttrValue::Str(text) => text.as_str().into(),
        AttrValue::List(items) => items.iter().map(json).collect(),
        AttrValue::Dict(entries) => entries.iter().map(|(name, value)| (name.clone(), json(value))).collect(),
        other => other.to_string().into(),
    }
}
