//! `ttir ops`: what the registry knows, for people and for programs.

use std::io::{self, Write};

use serde::Serialize;
use ttir_golden::SEMANTICS;
use ttir_ir::{AttrSpec, Count, OpDef, Registry, ValueSpec};

use super::Failure;
use super::table::write_table;

#[derive(clap::Args)]
pub(super) struct Ops {
    /// The op to describe; `ttir.` may be left out
    name: Option<String>,
    /// Write JSON
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Write a reference page in Markdown
    #[arg(long)]
    markdown: bool,
}

impl Ops {
    pub(super) fn execute(&self, registry: &Registry, out: &mut dyn Write) -> Result<(), Failure> {
        let defs = match &self.name {
            Some(name) => vec![find(registry, name)?],
            None => registry.ops(),
        };
        let mut ops: Vec<_> = defs.iter().map(|def| Description::of(registry, def)).collect();
        ops.sort_by(|a, b| a.name.cmp(&b.name));
        let one = self.name.as_ref().map(|_| &ops[0]);
        match (self.json, self.markdown, one) {
            (true, _, Some(op)) => write_json(out, op)?,
            (true, _, None) => write_json(out, &ops)?,
            (_, true, Some(op)) => op.write_markdown(out)?,
            (_, true, None) => write_reference_page(out, &ops)?,
            (.., Some(op)) => op.write_text(out)?,
            (.., None) => write_table(
                out,
                &ops.iter().map(|op| vec![op.name.clone(), op.first_sentence()]).collect::<Vec<_>>(),
            )?,
        }
        Ok(())
    }
}

fn find(registry: &Registry, name: &str) -> Result<OpDef, Failure> {
    let full_name = if name.contains('.') { name.into() } else { format!("ttir.{name}") };
    registry.get(&full_name).ok_or_else(|| {
        let hint = registry.nearest_name(&full_name).map(|nearest| format!("; did you mean '{nearest}'?"));
        Failure::Message(format!("there is no op '{full_name}'{}", hint.unwrap_or_default()))
    })
}

fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

fn write_reference_page(out: &mut dyn Write, ops: &[Description]) -> io::Result<()> {
    writeln!(out, "# Ops\n\nThis page is the output of `ttir ops --markdown`.\n")?;
    writeln!(
        out,
        "In a signature, `x?` is optional, `x...` is variadic, and `inout x` is written in place."
    )?;
    ops.iter().try_for_each(|op| writeln!(out).and_then(|()| op.write_markdown(out)))
}

#[derive(Serialize)]
struct Description {
    name: String,
    doc: String,
    operands: Vec<Group>,
    results: Vec<Group>,
    attributes: Vec<Attribute>,
    traits: Vec<String>,
    backends: &'static [&'static str],
    #[serde(skip_serializing_if = "Option::is_none")]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cases: &'static [&'static str],
}

impl Description {
    fn of(registry: &Registry, def: &OpDef) -> Self {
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

    fn first_sentence(&self) -> String {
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

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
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

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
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
        let default = spec.default.as_ref().map(ToString::to_string);
        Self {
            name: spec.name.to_string(),
            kind: spec.kind.name().into(),
            optional: !spec.is_required(),
            default,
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
        [self.name.clone(), kind, self.default.clone().unwrap_or_else(|| absent.into())]
    }
}
