//! Shardy's attributes.

use ttir_ir::text::{AttrParser, AttrPrinter, ParseResult, Variable};
use ttir_ir::{Context, Dims, OpError, SymbolRef, attrs, ensure};

attrs! {
    /// A named axis of a [`Mesh`]: `"x"=2`.
    pub struct MeshAxis in "#sdy.mesh_axis" { name: String, size: i64 } => format("`` $name `` `=` `` $size");

    /// A grid of devices.
    pub struct Mesh in "#sdy.mesh" {
        /// The axes, of which the last varies fastest.
        axes: Vec<MeshAxis>,
        /// The device at each position, in row-major order. If there are none, each position is its own id.
        device_ids: Dims = Dims::new(),
    } => format("`<` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`");

    /// The factor `size` of an axis, which follows slower factors whose product is `pre_size`: `(2)4`.
    pub struct SubAxis in "#sdy.sub_axis_info" { pre_size: i64, size: i64 } => format("`` `(` $pre_size `)` `` $size");

    /// An axis of a mesh, or a factor of one: `"x"` or `"x":(2)4`.
    pub struct AxisRef in "#sdy.axis_ref" { name: String, sub_axis: Option<SubAxis> }
        => format("`` $name (`` `:` `` $sub_axis^)?");

    /// How one dimension of a tensor is cut: `{"x", "y", ?}p1`.
    pub struct DimSharding in "#sdy.dimension_sharding" {
        /// The axes that cut it, from the coarsest cut to the finest.
        axes: Vec<AxisRef>,
        /// Whether the compiler may add axes.
        is_open: bool,
        /// The round in which the compiler passes it on to other tensors.
        priority: Option<i64>,
    } => format("`` `{` custom<Axes>($axes, $is_open) `}` `` custom<Priority>($priority)"),
        directive("Axes", parse_axes, print_axes), directive("Priority", parse_priority, print_priority);

    /// How a tensor lies on a mesh. It is the same along each axis that cuts no dimension and is not `unreduced`.
    pub struct Sharding in "#sdy.sharding" {
        /// The name of a `sdy.mesh`, unless the mesh is `inline_mesh`.
        mesh_name: Option<SymbolRef>,
        /// The mesh, unless it has a `mesh_name`.
        inline_mesh: Option<Mesh>,
        /// One for each dimension of the tensor.
        dims: Vec<DimSharding>,
        /// The axes that the compiler may not use to cut it.
        replicated: Vec<AxisRef> = Vec::new(),
        /// The axes along which the devices hold terms of a sum that is the tensor.
        unreduced: Vec<AxisRef> = Vec::new(),
    } => check(has_one_mesh), format("`<` (`mesh` `` $inline_mesh^):($mesh_name)? `,` `[` $dims `]`
        (`,` `replicated` `` `=` `` `{` $replicated^ `}`)? (`,` `unreduced` `` `=` `` `{` $unreduced^ `}`)? `>`");

    /// A sharding for each operand or result of an op.
    pub struct ShardingPerValue in "#sdy.sharding_per_value" { shardings: Vec<Sharding> }
        => format("`<` `[` $shardings `]` `>`");

    /// The names of the axes along which a region sees only its own device's part.
    pub struct ManualAxes in "#sdy.manual_axes" { names: Vec<String> } => format("`` `{` $names `}`");

    /// Some axes: `{"x", "y"}`.
    pub struct AxisList in "#sdy.axis_ref_list" { axes: Vec<AxisRef> } => format("`` `{` $axes `}`");

    /// Some axes for each dimension of a tensor: `[{"x"}, {}]`.
    pub struct AxesPerDim in "#sdy.list_of_axis_ref_lists" { dims: Vec<AxisList> } => format("`` `[` $dims `]`");

    /// Axes that stop cutting dimension `source` and cut `target` instead: `{"x"}: 0->1`.
    pub struct AxisMove in "#sdy.all_to_all_param" { axes: Vec<AxisRef>, source: i64, target: i64 }
        => format("`` `{` $axes `}` `` `:` $source `` `->` `` $target");

    /// All that an all-to-all moves.
    pub struct AxisMoves in "#sdy.all_to_all_param_list" { moves: Vec<AxisMove> } => format("`` `[` $moves `]`");
}

fn has_one_mesh(sharding: &Sharding, _: &Context) -> Result<(), OpError> {
    ensure!(
        sharding.mesh_name.is_some() != sharding.inline_mesh.is_some(),
        "needs a mesh, or the name of one"
    );
    Ok(())
}

/// `"x", "y"`, with a last `?` if more may be added.
fn parse_axes(parser: &mut AttrParser<'_, '_>, [axes, is_open]: [Variable; 2]) -> ParseResult<()> {
    parser.variable(axes)?;
    let has_mark = parser.eat("?") || parser.eat_after_comma("?");
    parser.set(is_open, &has_mark)
}

fn print_axes(printer: &mut AttrPrinter<'_>, [axes, is_open]: [Variable; 2]) {
    printer.variable(axes);
    if printer.get(is_open) == Some(true) {
        printer.text(if printer.get(axes) == Some(Vec::<AxisRef>::new()) { "?" } else { ", ?" });
    }
}

/// `p1`, or nothing.
fn parse_priority(parser: &mut AttrParser<'_, '_>, [priority]: [Variable; 1]) -> ParseResult<()> {
    let Some(digits) = parser.peek_keyword().strip_prefix('p') else { return Ok(()) };
    let value: i64 = digits.parse().map_err(|_| parser.error("expected a priority such as 'p1'"))?;
    parser.keyword()?;
    parser.set(priority, &value)
}

fn print_priority(printer: &mut AttrPrinter<'_>, [priority]: [Variable; 1]) {
    if let Some(value) = printer.get::<i64>(priority) {
        printer.text("p").integer(value);
    }
}
