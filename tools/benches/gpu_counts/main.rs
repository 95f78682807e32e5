//! Counts what the kernels for real GPUs do, and says whether each count meets its target. Nothing is run or timed, so
//! any adapter will do, and this is also a test. It fails if a target is missed.

mod ops;
mod radv;

use std::process::ExitCode;

use ttir_golden::DType;
use ttir_wgpu::{Adapter, Dispatch};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy)]
enum Target {
    AtMost(u64),
    AtLeast(u64),
}

use Target::{AtLeast, AtMost};

#[derive(Default)]
struct Table {
    misses: usize,
}

impl Table {
    fn row(&mut self, job: &str, counted: &str, count: impl TryInto<u64>, target: Target) {
        let count = count.try_into().unwrap_or(u64::MAX);
        let (target, holds) = match target {
            AtMost(most) => (format!("at most {most}"), count <= most),
            AtLeast(least) => (format!("at least {least}"), count >= least),
        };
        self.misses += usize::from(!holds);
        println!("| {job} | {counted} | {count} | {target} | {} |", if holds { "yes" } else { "NO" });
    }

    /// A row for the innermost loop of a product's shader, if AMD's driver is there to compile it.
    fn inner_loop(&mut self, job: &str, dispatch: &Dispatch) -> Result<()> {
        let counted = "instructions for 256 FMAs";
        match radv::inner_loop(&dispatch.wgsl)? {
            Some(found) => {
                self.row(job, counted, (found.instructions * 256).div_ceil(found.fmas), AtMost(320))
            }
            None => println!(
                "| {job} | {counted} | | at most 320 | not counted: AMD's Vulkan driver is missing |"
            ),
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    if radv::is_compiler() {
        return radv::compile().map(|()| ExitCode::SUCCESS);
    }
    let Some(adapter) = ttir_wgpu::adapters().into_iter().next() else {
        println!("skipped: there is no GPU adapter");
        let is_required = std::env::var("TTIR_REQUIRE_GPU").as_deref() == Ok("1");
        return Ok(if is_required { ExitCode::FAILURE } else { ExitCode::SUCCESS });
    };
    println!("Counted with the hardware kernels, within the limits of {adapter}.\n");
    println!("| Job | Counted | Count | Target | Holds |\n|---|---|---|---|---|");
    let mut table = Table::default();
    rows_and_attention(&adapter, &mut table)?;
    products(&adapter, &mut table)?;
    movement(&adapter, &mut table)?;
    Ok(if table.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn fewest_workgroups(dispatches: &[Dispatch]) -> usize {
    dispatches.iter().map(|dispatch| dispatch.workgroups).min().unwrap_or(0)
}

fn rows_and_attention(adapter: &Adapter, table: &mut Table) -> Result<()> {
    for (job, op) in [
        ("Softmax, 512 rows of 4096", ops::softmax([512, 4096])),
        ("Softmax, 1 row of 32000", ops::softmax([1, 32_000])),
        ("Layer norm, 512 rows of 4096", ops::layer_norm([512, 4096])),
        ("RMS norm, 512 rows of 4096", ops::rms_norm([512, 4096])),
    ] {
        table.row(job, "dispatches", op.dispatches(adapter)?.len(), AtMost(1));
    }
    let long = ops::softmax([1, 1 << 20]).dispatches(adapter)?;
    table.row("Softmax, 1 row of 2^20", "workgroups of the first pass", long[0].workgroups, AtLeast(128));

    let (job, heads) = ("Attention, 32 heads of 4096 tokens", 32);
    let prefill = ops::attention(heads, [4096, 4096, 128]).dispatches(adapter)?;
    table.row(job, "dispatches", prefill.len(), AtMost(50));
    let largest = prefill.iter().map(|dispatch| dispatch.written_bytes).max().unwrap_or(0);
    // The scores would take 2048 MiB, and the result takes 32.
    table.row(job, "MiB of the largest tensor", largest >> 20, AtMost(32));
    let decode = ops::attention(heads, [1, 4096, 128]).dispatches(adapter)?;
    let most =
        decode.iter().filter(|it| it.wgsl.contains("fetch_key")).map(|it| it.workgroups).sum::<usize>();
    table.row("Attention, 32 heads of 1 query for 4096 keys", "workgroups", most, AtLeast(512));
    Ok(())
}

fn products(adapter: &Adapter, table: &mut Table) -> Result<()> {
    let decode = ops::matmul([32, 4096, 4096], DType::BF16, true).dispatches(adapter)?;
    table.row("Matmul 32x4096x4096", "workgroups", decode[0].workgroups, AtLeast(512));
    let square = ops::matmul([4096; 3], DType::F32, false).dispatches(adapter)?;
    table.inner_loop("Matmul 4096x4096x4096, f32", &square[0])?;
    let linear = ops::matmul([4096; 3], DType::BF16, true).dispatches(adapter)?;
    table.inner_loop("Matmul 4096x4096x4096, bf16, B transposed", &linear[0])
}

fn movement(adapter: &Adapter, table: &mut Table) -> Result<()> {
    let (job, transpose) = ("Transpose 4096x4096", ops::transpose(4096).dispatches(adapter)?);
    table.row(job, "dispatches", transpose.len(), AtMost(1));
    let tiled = transpose.iter().filter(|dispatch| dispatch.wgsl.contains("var<workgroup>"));
    table.row(
        job,
        "tiles in workgroup memory",
        tiled.map(|it| it.workgroups).sum::<usize>(),
        AtLeast(1 << 14),
    );
    let scatter = ops::scatter(1 << 20).dispatches(adapter)?;
    table.row("Scatter of 2^20 values, 1-D", "fewest workgroups", fewest_workgroups(&scatter), AtLeast(128));
    Ok(())
}
