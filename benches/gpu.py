"""Measures the GPU backend, and prints the rows of the performance table in Markdown.

    python benches/gpu.py [MODEL.mlir ...]

Runs backend-wgpu/benches/gpu, PyTorch's matmul on the card, tools/benches/models.rs and
tools/benches/gpu_counts. On a real GPU, it fails if a ratio is below its target.
Kernels are compared by their best times, and models by their medians.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from timing import ROOT, cargo_bench, warm_seconds

SIDE = 4096
SQUARE_MATMUL = f"matmul {SIDE}x{SIDE}x{SIDE} f32"
# The lowest ratios that a real GPU should give.
OF_PYTORCH, OF_A_COPY, OF_THE_CPU = 0.7, 0.8, 10.0
KERNEL_ROW = re.compile(r"\| (.+) \| ([\d.]+ \S+) \| ([\d.]+ \S+) \| ([\d.]+) \|")


class Row(NamedTuple):
    what: str
    against: str
    ours: str = ""
    theirs: str = ""
    ratio: str = ""
    target: float | None = None

    def is_missed(self) -> bool:
        return bool(self.target and self.ours and float(self.ratio) < self.target)

    def cells(self, on_hardware: bool) -> list[str]:
        verdict = ""
        if self.target and self.ours and on_hardware:
            verdict = "NO" if self.is_missed() else "yes"
        target = f"{self.target:g}" if self.target else ""
        figures = [self.ours, self.theirs, self.ratio]
        return [self.what, self.against, *figures, target, verdict]

    def missing(self, reason: str) -> "Row":
        return self._replace(ratio=f"not measured: {reason}")


def kernel_rows(lines: list[str]) -> Iterator[Row]:
    for found in filter(None, map(KERNEL_ROW.fullmatch, lines)):
        what, ours, theirs, ratio = found.groups()
        if what.startswith("matmul"):
            yield Row(what, "a naive WGSL kernel", ours, theirs, ratio)
        elif what.startswith("matrix unit"):
            yield Row(what, "our ideal matmul", ours, theirs, ratio)
        else:
            yield Row(what, "a buffer copy", ours, theirs, ratio, OF_A_COPY)


def torch_row(kernels: list[Row]) -> Row:
    row = Row(SQUARE_MATMUL, "PyTorch on the card, TF32 off", target=OF_PYTORCH)
    ours = next(
        (kernel.ours for kernel in kernels if kernel.what == SQUARE_MATMUL), None
    )
    if ours is None:
        return row.missing("this needs a real GPU")
    try:
        import torch
    except ImportError:
        return row.missing("PyTorch is not installed")
    if torch.cuda.is_available():
        device, card = "cuda", torch.cuda.get_device_name()
    elif torch.backends.mps.is_available():
        device, card = "mps", "MPS"
    else:
        return row.missing("PyTorch has neither CUDA nor MPS")
    torch.set_float32_matmul_precision("highest")
    a, b = torch.randn(2, SIDE, SIDE, device=device)
    # Like ours, several products are queued for one wait, which is the read of an element.
    batch = 10

    def products() -> None:
        for _ in range(batch):
            product = a @ b
        product[0, 0].item()

    theirs = batch * 2 * SIDE**3 / min(warm_seconds(products)) / 1e9
    against = f"PyTorch {torch.__version__} on {card}, TF32 off"
    return Row(
        SQUARE_MATMUL,
        against,
        ours,
        f"{theirs:.2f} GFLOP/s",
        f"{float(ours.split()[0]) / theirs:.2f}",
        OF_PYTORCH,
    )


def model_rows(models: list[Path]) -> Iterator[Row]:
    paths = list(dict.fromkeys(str(model.resolve()) for model in models))
    report = cargo_bench(
        "ttir-tools", "models", TTIR_BENCH_MODELS=os.pathsep.join(paths)
    )
    for path in paths:
        what = f"{Path(path).name}, tensors resident"
        row = Row(what, "our CPU backend", target=OF_THE_CPU)
        gpu, cpu = (
            report.seconds.get(("models", backend, path)) for backend in ("gpu", "cpu")
        )
        if gpu and cpu:
            yield row._replace(
                ours=f"{gpu * 1e3:.2f} ms",
                theirs=f"{cpu * 1e3:.2f} ms",
                ratio=f"{cpu / gpu:.2f}",
            )
        else:
            yield row.missing(
                line_after(f"skipped {path}: ", report.lines) or "it did not run"
            )


def line_after(prefix: str, lines: list[str]) -> str | None:
    return next(
        (line.removeprefix(prefix) for line in lines if line.startswith(prefix)), None
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    default = [ROOT / "examples" / "transformer_block.mlir"]
    parser.add_argument(
        "models",
        nargs="*",
        type=Path,
        default=default,
        help="default: the example model",
    )
    models = parser.parse_args().models
    for model in models:
        if not model.is_file():
            parser.error(f"no such file: {model}")

    lines = cargo_bench("ttir-wgpu", "gpu").lines
    adapter = line_after("Adapter: ", lines)
    if adapter is None:
        sys.exit(f"error: no row was measured: {line_after('skipped: ', lines)}")
    kernels = list(kernel_rows(lines))
    rows = [*kernels, torch_row(kernels), *model_rows(models)]
    counts = cargo_bench("ttir-tools", "gpu_counts").lines
    on_hardware = ", hardware)" in adapter
    print(
        f"Adapter: {adapter}\nA ratio above 1 means that the GPU backend is faster.\n"
    )
    print("| What | Against | Ours | Theirs | Ratio | Target | Holds |")
    print("|---|---|---|---|---|---|---|")
    for row in rows:
        cells = (re.sub(r"([|<\\])", r"\\\1", cell) for cell in row.cells(on_hardware))
        print("|", " | ".join(cells), "|")
    print("", *counts, sep="\n")
    if on_hardware and any(row.is_missed() for row in rows):
        sys.exit("error: a ratio is below its target")


if __name__ == "__main__":
    main()
