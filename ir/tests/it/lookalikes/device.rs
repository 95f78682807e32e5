//! In the manner of TTNN: nested attributes, layouts, and a few custom forms.

use ttir_ir::kinds::*;
use ttir_ir::*;

enum_attr! {
    pub(crate) enum Buffer in "#dev.buffer" { Dram = "dram", L1 = "l1" }
    pub(crate) enum Spread in "#dev.spread" { Even = "even", ByRow = "by row" }
    pub(crate) enum Format in "#dev.format" { Bf16 = "bf16", Block8 = "block8" }
}

flags_attr! {
    pub(crate) struct Links in "#dev.links" { PCIE = 1 as "pcie", ETHERNET = 4 as "ethernet" }
}

types! {
    pub(crate) struct Device in "!dev.device" {};
    pub(crate) struct Tile in "!dev.tile" { shape: Dims, format: Format } => format("`<` dims($shape) `,` $format `>`");
    pub(crate) struct Queue in "!dev.queue" { depth: Dims, item: ElementType }
        => format("`<` dims($depth) `` `x` `` $item `>`");
}

attrs! {
    pub(crate) struct Offset in "#dev.offset" { y: i64, x: i64 } => format("dims($y, $x)");
    pub(crate) struct Core in "#dev.core" { x: u32, y: u32, lane: Option<u64> } => format("`<` params `>`");
    pub(crate) struct Cores in "#dev.cores" { cores: Vec<Core> = Vec::new() }
        => format("`<` (`[` qualified($cores)^ `]`)? `>`");

    pub(crate) struct Layout in "#dev.layout" {
        map: AffineMapText,
        grid: Dims,
        memory: Type,
        spread: Option<Spread>,
        cores: Option<Cores>,
        is_padded: bool = false,
    } => format("`<` $map `,` `<` dims($grid) `>` `,` $memory (`,` stripped($spread)^)?
                 (`,` qualified($cores)^)? (`,` `padded` `=` $is_padded^)? `>`"), check(has_cores);

    pub(crate) struct Config in "#dev.config" {
        format: Option<Format>,
        is_exact as "isExact": bool = false,
        origin: Option<Core>,
        scale: Option<f64>,
    };

    pub(crate) struct Kernel in "#dev.kernel" { symbol: SymbolRef, cores: Cores, arguments: Vec<Attr> = Vec::new() }
        => format("`<` struct($symbol, $cores) `,` `args` `=` `[` (`]`):($arguments^ `]`)? `>`");

    pub(crate) struct Chip in "#dev.chip" { links: Links, buffer: Buffer, low: Option<i32>, high: Option<i32> }
        => format("`<` $links `,` stripped($buffer) (`,` `from` $low `to` $high^)? `>`");

    pub(crate) struct Tree in "#dev.tree" { children: Vec<Tree> } => format("`<` $children `>`");
}

fn has_cores(layout: &Layout, _: &Context) -> Result<(), OpError> {
    ensure!(!layout.grid.contains(&0), "needs a grid with a core");
    Ok(())
}

ops! {
    pub(crate) trait DeviceOps in "dev";

    Open = open() -> (device: any<Device>) { offset: Option<Offset>, kernel: Option<Kernel> } []
        => infer(a_device), format("attr-dict");
    NewQueue = queue(device: any<Device>) -> (queue: any<Queue>) { depth: I64 } []
        => infer(a_queue), format("$device `,` $depth attr-dict");
    Pop = pop(queue: any<Queue>) -> (item: any) {} []
        => format("$queue attr-dict `:` type($queue) `->` type($item)");
    Global = global() -> () { sym_name: SymbolName, ty as "type": TypeAttr, index: Option<I32> } []
        => format("$sym_name `=` $type (` ` `[` $index^ `]`)? attr-dict");
    Launch = launch(inputs: variadic, outputs: variadic) -> (results: variadic) { callee: Symbol } []
        => format(r"$callee attr-dict `\n` `ins` `(` $inputs `:` type($inputs) `)`
                    `\n` `outs` `(` $outputs `:` type($outputs) `)` (`:` type($results)^)?");
    Move = move_ as "move" (input, scale: optional) {
        to: Buffer = Buffer::Dram, config: Option<Config>, blocking: Option<Unit>, retries: I64 = 0,
    } [] => infer(like_input),
        format("$input oilist(`to` bare($to) | `scale` $scale | `with` $config | `blocking` $blocking) attr-dict");
    Host = host() -> () {} [NO_TERMINATOR] => region("body"), region("fallback"),
        format("attr-dict-with-keyword $body (`else` $fallback^)?");
    Branch = branch(condition: any) -> () {} [TERMINATOR] => successor("then"), successor("otherwise"),
        format("$condition `?` $then `:` $otherwise attr-dict");
    Switch = switch() -> () {} [TERMINATOR] => successors(None), format("`[` successors `]` attr-dict");
}

fn a_device(_: Open<'_>) -> Result<Device, OpError> {
    Ok(Device {})
}

fn a_queue(op: NewQueue<'_>) -> Result<Queue, OpError> {
    ensure!(op.depth() > 0, "needs room for an item");
    Ok(Queue { depth: [op.depth()][..].into(), item: ElementType::F32 })
}

fn like_input(op: Move<'_>) -> Result<TensorType, OpError> {
    Ok(op.input().ty().clone())
}
