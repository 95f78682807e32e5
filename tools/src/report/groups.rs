//! The ops at which two stages part, as reports show them.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use ttir_golden::check::{Group, Member, Parting, Report, Site};
use ttir_golden::stored_type;
use ttir_ir::{Context, Loc, LocKind, NamedAttr, OpRef, Position};

use super::wording::explanation;
use crate::table::{printable, write_table};

/// The most ops of a group that the terminal shows.
const MOST_OPS: usize = 24;
/// The most characters of an op's attributes that it shows.
const LONGEST_ATTRIBUTES: usize = 100;

/// A group of ops in the last stage that is right, and one in the first that is not.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Groups {
    sides: [Side; 2],
    /// Whether the two differ when they run on their own. Otherwise they could not be made to.
    confirmed: bool,
    /// How their values differ, a line at a time.
    difference: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Side {
    stage: usize,
    /// In the same order on both sides. `None` stands for a value that only the other takes.
    takes: Vec<Option<Site>>,
    ops: Vec<Op>,
    gives: Site,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Op {
    #[serde(flatten)]
    site: Site,
    results: Vec<String>,
    operands: Vec<String>,
    /// As `name = value`.
    attributes: Vec<String>,
    #[serde(rename = "type")]
    ty: String,
    /// The place in the model's own code, as in `model.py:12`.
    source: Option<String>,
}

impl Groups {
    /// `report` is that of the two groups on their own.
    pub(crate) fn new(stages: [usize; 2], parting: &Parting<'_>, report: Option<&Report>) -> Self {
        let difference = report
            .and_then(|report| report.failures().next())
            .map(|finding| finding.notes.iter().cloned().chain(explanation(finding)).collect());
        Self {
            sides: [0, 1].map(|side| Side::new(stages[side], &parting.groups[side])),
            confirmed: report.is_some(),
            difference: difference.unwrap_or_default(),
        }
    }

    /// `title` names a stage, and `file` gives its file.
    pub(super) fn write<'a>(
        &self,
        out: &mut dyn Write,
        title: impl Fn(usize) -> String,
        file: impl Fn(usize) -> &'a str,
    ) -> io::Result<()> {
        let are_equal = self.sides.iter().any(|side| side.takes.iter().all(Option::is_some));
        writeln!(
            out,
            "These ops take {} values and give different ones:",
            if are_equal { "equal" } else { "unlike" }
        )?;
        for (side, other) in self.sides.iter().zip(self.sides.iter().rev()) {
            let takes: Vec<_> = side.takes.iter().flatten().map(|site| site.value.as_str()).collect();
            let takes = if takes.is_empty() { "constants".into() } else { takes.join(", ") };
            let (title, gives) = (title(side.stage), &side.gives.value);
            match side.ops.len() {
                0 => writeln!(out, "  {title}, has no op: it goes on with {gives}")?,
                _ => writeln!(out, "  {title}, makes {gives} of {takes}")?,
            }
            let hidden = side.ops.len().saturating_sub(MOST_OPS);
            write_table(
                out,
                &side.ops.iter().take(MOST_OPS).map(|op| op.row(file(side.stage), other)).collect::<Vec<_>>(),
            )?;
            if hidden > 0 {
                writeln!(out, "    ... {hidden} more, which --report lists")?;
            }
        }
        self.difference.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        writeln!(out)
    }
}

impl Side {
    fn new(stage: usize, group: &Group<'_>) -> Self {
        let ports = group.inputs.iter().flatten().map(|port| (port.number, port.site.value.clone()));
        let outputs = group.members.iter().flat_map(|member| {
            member.outputs.iter().map(|&(value, number)| {
                let name = member.op.module().value(value).spelled_name();
                (number, name.map_or("%?".into(), |name| name.to_text(member.op.context())))
            })
        });
        let names: HashMap<_, _> = ports.chain(outputs).collect();
        Self {
            stage,
            takes: group.inputs.iter().map(|port| port.as_ref().map(|port| port.site.clone())).collect(),
            ops: group.members.iter().filter_map(|member| Op::new(member, &names)).collect(),
            gives: group.output.site.clone(),
        }
    }
}

impl Op {
    /// An op that gives no tensor, but only a device, is left out.
    fn new(member: &Member<'_>, names: &HashMap<usize, String>) -> Option<Self> {
        let (op, module) = (member.op, member.op.module());
        let output = Some(module.value(member.outputs.first()?.0)).filter(|it| it.tensor_type().is_some())?;
        let (dtype, shape) = stored_type(output).ok()?;
        let operands = member.uses.iter().filter(|(value, _)| module.value(*value).tensor_type().is_some());
        let context = op.context();
        let spell =
            |entry: &NamedAttr| format!("{} = {}", context.str(entry.name), context.display(entry.value));
        Some(Self {
            site: member.site.clone(),
            results: member.outputs.iter().filter_map(|(_, number)| names.get(number).cloned()).collect(),
            operands: operands.filter_map(|(_, number)| names.get(number).cloned()).collect(),
            attributes: context.dict_entries(op.properties()).iter().map(spell).collect(),
            ty: shape.iter().map(|size| format!("{size}x")).chain([dtype.to_string()]).collect(),
            source: source_of(op),
        })
    }

    /// Not all attributes may fit, so those that the `other` side has too are left out, and long ones come last.
    fn row(&self, file: &str, other: &Side) -> Vec<String> {
        let Self { site, results, operands, attributes, ty, source } = self;
        let mut attributes = attributes.clone();
        attributes.retain(|it| !other.ops.iter().any(|op| op.attributes.contains(it)));
        attributes.sort_by_key(|it| it.len() > LONGEST_ATTRIBUTES / 2);
        let attributes = attributes.join(", ");
        let attributes = match attributes.char_indices().nth(LONGEST_ATTRIBUTES) {
            Some((end, _)) => format!(" {{{}...}}", &attributes[..end]),
            None if attributes.is_empty() => String::new(),
            None => format!(" {{{attributes}}}"),
        };
        let origin: Vec<_> = site.loc.iter().map(|loc| format!("\"{loc}\"")).chain(source.clone()).collect();
        let origin =
            if origin.is_empty() { String::new() } else { format!(", from {}", origin.join(" at ")) };
        let place = site.line.map_or(String::new(), |line| format!("{file}:{line}"));
        let text = format!(
            "{} = {}({}){attributes} : {ty}{origin}",
            results.join(", "),
            site.op,
            operands.join(", ")
        );
        vec![format!("    {place}"), text]
    }
}

/// The innermost place that the location of `op` names, unless that is only its place in the dump.
fn source_of(op: OpRef<'_>) -> Option<String> {
    fn place(context: &Context, loc: Loc) -> Option<(&str, Position)> {
        match context.loc_kind(loc) {
            LocKind::File { file, line, column } | LocKind::Range { file, start: (line, column), .. } => {
                Some((context.str(file), Position { line, column }))
            }
            LocKind::Name { child, .. } => place(context, child),
            LocKind::CallSite { callee, caller } => place(context, callee).or_else(|| place(context, caller)),
            LocKind::Fused { parts, .. } => parts.iter().find_map(|&part| place(context, part)),
            _ => None,
        }
    }
    let (file, at) = place(op.context(), op.loc()).filter(|(_, at)| Some(*at) != op.position())?;
    Some(format!("{file}:{}", at.line))
}
