"""Compares the CPU backend's matmul and convolution with PyTorch's.

    python benches/products.py [FILTER]

Runs golden/benches/products.rs, then PyTorch on the same cases. Times are medians on all cores.
A ratio above 1 means that the backend is faster.
"""

import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch

DTYPES = {"f32": torch.float32, "bf16": torch.bfloat16}

Work = Callable[[], torch.Tensor]


class Case(NamedTuple):
    kernel: str
    size: str
    dtype: str


def linear(dtype: torch.dtype, m: int, k: int, n: int) -> Work:
    x, weight = torch.randn(m, k, dtype=dtype), torch.randn(n, k, dtype=dtype)
    return lambda: x @ weight.T


def conv3x3(dtype: torch.dtype, batch: int, side: int, channels: int) -> Work:
    images = torch.randn(batch, side, side, channels, dtype=dtype).permute(0, 3, 1, 2)
    weight = torch.randn(channels, channels, 3, 3, dtype=dtype)
    return lambda: torch.conv2d(images, weight, padding=1)


KERNELS: dict[str, Callable[[torch.dtype, int, int, int], Work]] = {"linear": linear, "conv3x3": conv3x3}


def backend_seconds(arguments: list[str]) -> dict[Case, float]:
    command = ["cargo", "bench", "-p", "ttir-golden", "--bench", "products", "--", *arguments]
    with tempfile.TemporaryDirectory() as results:
        environment = {**os.environ, "CRITERION_HOME": results}
        subprocess.run(command, cwd=Path(__file__).parents[1], env=environment, stdout=sys.stderr, check=True)
        seconds = {}
        for path in Path(results).glob("*/*/*/new/estimates.json"):
            kernel, dtype, size = path.relative_to(results).parts[:3]
            seconds[Case(kernel, size, dtype)] = json.loads(path.read_text())["median"]["point_estimate"] / 1e9
    return seconds


@functools.cache
def torch_seconds(case: Case) -> float:
    work = KERNELS[case.kernel](DTYPES[case.dtype], *map(int, case.size.split("x")))
    warm = min(timeit.repeat(work, number=1, repeat=3))
    return statistics.median(timeit.repeat(work, number=1, repeat=max(5, int(0.5 / warm))))


def main() -> None:
    seconds = backend_seconds(sys.argv[1:])
    print(f"{'case':30}{'ours, ms':>10}{'PyTorch, ms':>13}{'ratio':>8}{'to its faster type':>20}")
    for case, ours in sorted(seconds.items()):
        theirs = torch_seconds(case)
        fastest = min(torch_seconds(case._replace(dtype=dtype)) for dtype in DTYPES)
        print(f"{' '.join(case):30}{ours * 1e3:10.2f}{theirs * 1e3:13.2f}{theirs / ours:8.2f}{fastest / ours:20.2f}")


if __name__ == "__main__":
    main()
