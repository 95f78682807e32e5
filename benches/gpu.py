"""Measures the GPU backend, and prints the rows of the performance table in Markdown.

    python benches/gpu.py [MODEL.mlir ...]

Runs backend-wgpu/benches/gpu, PyTorch's matmul on the card, and tools/benches/models.rs.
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
KERNEL_ROW = re.compile(r"\| (.+) \| ([\d.]+ \S+) \| ([\d.]+ \S+) \| ([\d.]+) \|")


class Row(NamedTuple):
    what: str
    against: str
    ours: str = ""
    theirs: str = ""
    ratio: str = ""

    def missing(self, reason: str) -> "Row":
        return self._replace(ratio=f"not measured: {reason}")


def kernel_rows(lines: list[str]) -> Iterator[Row]:
    for found in filter(None, map(KERNEL_ROW.fullmatch, lines)):
        what, ours, theirs, ratio = found.groups()
        yield Row(
            what,
            "a naive WGSL kernel" if what.startswith("matmul") else "a buffer copy",
            ours,
            theirs,
            ratio,
        )


def torch_row(kernels: list[Row]) -> Row:
    row = Row(SQUARE_MATMUL, "PyTorch on the card, TF32 off")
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
    )


def model_rows(models: list[Path]) -> Iterator[Row]:
    paths = list(dict.fromkeys(str(model.resolve()) for model in models))
    report = cargo_bench(
        "ttir-tools", "models", TTIR_BENCH_MODELS=os.pathsep.join(paths)
    )
    for path in paths:
        row = Row(f"{Path(path).name}, tensors resident", "our CPU backend")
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
    print(
        f"Adapter: {adapter}\nA ratio above 1 means that the GPU backend is faster.\n"
    )
    print("| What | Against | Ours | Theirs | Ratio |\n|---|---|---|---|---|")
    for row in rows:
        print("|", " | ".join(re.sub(r"([|<\\])", r"\\\1", cell) for cell in row), "|")


if __name__ == "__main__":
    main()
