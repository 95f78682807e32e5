//! `ttir ops`: what the registry knows, for people and for programs.

mod description;

use std::io::{self, Write};

use description::Description;
use serde::Serialize;
use ttir_ir::{OpDef, Registry};

use super::Failure;
use crate::table::write_table;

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
        let elsewhere =
            registry.ops().into_iter().find(|op| op.short_name() == name).map(|op| op.name.to_string());
        let nearest = elsewhere.or_else(|| registry.nearest_name(&full_name));
        let hint = nearest.map(|nearest| format!("; did you mean '{nearest}'?"));
        Failure::new(format!("there is no op '{full_name}'{}", hint.unwrap_or_default()))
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
