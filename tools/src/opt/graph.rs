//! `--view-op-graph`: ops as a Graphviz graph, laid out as `mlir-opt` lays it out.
//!
//! An op without regions is a record: its operands, its name and attributes, and its results. An op with
//! regions, and each block, is a cluster around an invisible node at which edges end.

use std::collections::HashMap;
use std::io::{self, Write};

use ttir_ir::text::value_names;
use ttir_ir::{Attr, AttrKind, BlockRef, Context, OpRef, ValueId, ValueRef};

/// Lists and constants with more elements are shown as `[...]`.
const MOST_ELEMENTS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Of each type and attribute.
    pub(super) most_chars: usize,
    pub(super) shows_attributes: bool,
    pub(super) shows_types: bool,
    pub(super) shows_order: bool,
    pub(super) shows_uses: bool,
}

#[derive(Clone, Copy)]
struct Node {
    id: usize,
    /// The cluster that it stands for.
    cluster: Option<usize>,
}

struct Graph<'a> {
    out: &'a mut dyn Write,
    style: Style,
    name_of: &'a dyn Fn(ValueId) -> String,
    /// The place of each op's name on the colour wheel.
    hues: HashMap<&'a str, usize>,
    last_id: usize,
    depth: usize,
    makers: HashMap<ValueId, Node>,
    uses: Vec<(ValueId, Node)>,
    neighbours: Vec<(Node, Node)>,
}

pub(super) fn write(root: OpRef<'_>, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let (mut hues, name_of) = (HashMap::new(), value_names(root));
    assign_hues(root, &mut hues);
    let (makers, uses, neighbours) = Default::default();
    writeln!(out, "digraph G {{\n  compound = true;")?;
    let mut graph =
        Graph { out, style, name_of: &name_of, hues, last_id: 0, depth: 1, makers, uses, neighbours };
    graph.op(root)?;
    graph.edges()?;
    writeln!(graph.out, "}}")
}

fn assign_hues<'m>(op: OpRef<'m>, hues: &mut HashMap<&'m str, usize>) {
    blocks(op).flat_map(|block| block.ops()).for_each(|inner| assign_hues(inner, hues));
    let next = hues.len();
    hues.entry(op.name()).or_insert(next);
}

fn blocks(op: OpRef<'_>) -> impl Iterator<Item = BlockRef<'_>> {
    op.regions().flat_map(|region| region.blocks())
}

impl Graph<'_> {
    fn op(&mut self, op: OpRef<'_>) -> io::Result<Node> {
        let node = if op.regions().len() == 0 {
            let hue = self.hues[op.name()] as f64 / self.hues.len() as f64;
            let label = self.record_label(op);
            self.node(&format!(
                r#"fillcolor = "{hue:.6} 0.3 0.95", label = "{label}", shape = Mrecord, style = filled"#
            ))?
        } else {
            self.cluster(&self.cluster_label(op), |graph| {
                blocks(op).try_for_each(|block| graph.block(block))
            })?
        };
        self.uses.extend(op.operands().ids().filter(|_| self.style.shows_uses).map(|value| (value, node)));
        self.makers.extend(op.results().ids().map(|value| (value, node)));
        Ok(node)
    }

    fn block(&mut self, block: BlockRef<'_>) -> io::Result<()> {
        let fill = |graph: &mut Self| {
            for argument in block.arguments() {
                let node =
                    graph.node(&format!(r#"label = "{}", shape = Mrecord"#, graph.result_field(argument)))?;
                graph.makers.insert(argument.id(), node);
            }
            let nodes = block.ops().map(|op| graph.op(op)).collect::<io::Result<Vec<_>>>()?;
            graph
                .neighbours
                .extend(nodes.windows(2).filter(|_| graph.style.shows_order).map(|it| (it[0], it[1])));
            Ok(())
        };
        self.cluster("", fill).map(drop)
    }

    fn cluster(&mut self, label: &str, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<Node> {
        self.last_id += 1;
        let cluster = self.last_id;
        self.line(&format!("subgraph cluster_{cluster} {{"))?;
        self.depth += 1;
        let anchor = self.node(r#"label = " ", shape = plain"#)?;
        self.line(&format!(r#"label = "{label}";"#))?;
        fill(self)?;
        self.depth -= 1;
        self.line("}").map(|()| Node { cluster: Some(cluster), ..anchor })
    }

    fn node(&mut self, attributes: &str) -> io::Result<Node> {
        self.last_id += 1;
        self.line(&format!("v{} [{attributes}];", self.last_id))
            .map(|()| Node { id: self.last_id, cluster: None })
    }

    fn edges(&mut self) -> io::Result<()> {
        for (from, to) in std::mem::take(&mut self.neighbours) {
            self.edge(from, to, None)?;
        }
        for (value, user) in std::mem::take(&mut self.uses) {
            // Under an anchor, a value may come from outside the graph.
            if let Some(&maker) = self.makers.get(&value) {
                self.edge(maker, user, Some(value))?;
            }
        }
        Ok(())
    }

    /// An edge without a value only shows order.
    fn edge(&mut self, from: Node, to: Node, value: Option<ValueId>) -> io::Result<()> {
        let end = |node: Node, field: &str, side: &str| match value.filter(|_| node.cluster.is_none()) {
            Some(value) => format!("v{}:{field}_{}:{side}", node.id, self.port(value)),
            None => format!("v{}", node.id),
        };
        let clip = |name: &str, node: Node| node.cluster.map(|id| format!("{name} = cluster_{id}, "));
        let clips: String = [clip("lhead", to), clip("ltail", from)].into_iter().flatten().collect();
        let style = if value.is_some() { "solid" } else { "dashed" };
        let edge = format!("{} -> {}[{clips}style = {style}];", end(from, "res", "s"), end(to, "arg", "n"));
        self.line(&edge)
    }

    fn line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}{text}", "  ".repeat(self.depth))
    }

    fn record_label(&self, op: OpRef<'_>) -> String {
        let row = |fields: Vec<String>| (!fields.is_empty()).then(|| format!("{{{}}}", fields.join("|")));
        let mut operands = op.operands().to_vec();
        // A port's name may occur only once in a record.
        let mut seen = std::collections::HashSet::new();
        operands.retain(|&value| seen.insert(value));
        let operands =
            operands.iter().map(|&value| format!("<arg_{}> {}", self.port(value), (self.name_of)(value)));
        let attributes = self.attribute_lines(op);
        let middle = format!(
            "{}\\l{}{attributes}",
            escaped(op.name()),
            if attributes.is_empty() { "" } else { "\\l" }
        );
        let results = op.results().iter().map(|result| self.result_field(result));
        let rows = [row(operands.collect()), Some(middle), row(results.collect())];
        format!("{{{}}}", rows.into_iter().flatten().collect::<Vec<_>>().join("|"))
    }

    fn cluster_label(&self, op: OpRef<'_>) -> String {
        let mut label = escaped(op.name());
        if self.style.shows_types {
            let types: Vec<_> = op.results().type_ids().map(|ty| op.context().spell(ty)).collect();
            label += &format!(" : ({})", quotable(&self.shortened(types.join(", "))));
        }
        if self.style.shows_attributes {
            label += &format!("\\l{}", self.attribute_lines(op));
        }
        label
    }

    fn result_field(&self, value: ValueRef<'_>) -> String {
        let mut field = format!("<res_{}> {}", self.port(value.id()), (self.name_of)(value.id()));
        if self.style.shows_types {
            field += &format!(" {}", escaped(&self.shortened(value.context().spell(value.type_id()))));
        }
        field
    }

    fn port(&self, value: ValueId) -> String {
        (self.name_of)(value).trim_start_matches('%').replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }

    fn attribute_lines(&self, op: OpRef<'_>) -> String {
        let context = op.context();
        let entries =
            [op.properties(), op.attributes()].into_iter().flat_map(|all| context.dict_entries(all));
        let mut entries: Vec<_> = entries
            .filter(|_| self.style.shows_attributes)
            .map(|entry| (context.str(entry.name), entry.value))
            .collect();
        entries.sort_by_key(|&(name, _)| name);
        let line =
            |&(name, value)| format!("{}: {}\\l", escaped(name), escaped(&self.attribute(context, value)));
        entries.iter().map(line).collect()
    }

    fn attribute(&self, context: &Context, attr: Attr) -> String {
        match (context.as_dense(attr), context.attr_kind(attr)) {
            (Some(elements), _) if elements.is_splat() => context.spell(attr),
            (Some(elements), _) if elements.len() > MOST_ELEMENTS => {
                let rank = elements.ty().rank();
                format!(
                    "{}...{} : {}",
                    "[".repeat(rank),
                    "]".repeat(rank),
                    self.shortened(elements.ty().to_string())
                )
            }
            (_, AttrKind::Array(items)) if items.len() > MOST_ELEMENTS => "[...]".into(),
            _ => self.shortened(context.spell(attr)),
        }
    }

    fn shortened(&self, text: String) -> String {
        match text.char_indices().nth(self.style.most_chars) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    }
}

/// `text` as Graphviz shows it unchanged in a record, whose fields have a syntax of their own.
fn escaped(text: &str) -> String {
    ['{', '}', '|', '<', '>'].into_iter().fold(quotable(text), |text, c| text.replace(c, &format!("\\{c}")))
}

/// `text` as Graphviz shows it unchanged between quotes.
fn quotable(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            '&' => escaped += "&amp;",
            _ if c.is_control() => escaped += &format!("\\\\{:02X}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
