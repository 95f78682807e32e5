"""Compares the CPU backend's matmul and convolution with PyTorch's.

    python benches/products.py [FILTER]

Runs kernels/benches/products.rs, then PyTorch on the same cases. Times are medians on all cores.
A ratio above 1 means that the backend is faster.
"""

import functools
import statistics
import sys
from collections.abc import Callable
from typing import NamedTuple

import torch
from timing import cargo_bench, warm_seconds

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


KERNELS: dict[str, Callable[[torch.dtype, int, int, int], Work]] = {
    "linear": linear,
    "conv3x3": conv3x3,
}


def backend_seconds(arguments: list[str]) -> dict[Case, float]:
    seconds = cargo_bench("ttir-kernels", "products", arguments).seconds
    return {
        Case(kernel, size, dtype): time
        for (kernel, dtype, size), time in seconds.items()
    }


@functools.cache
def torch_seconds(case: Case) -> float:
    work = KERNELS[case.kernel](DTYPES[case.dtype], *map(int, case.size.split("x")))
    return statistics.median(warm_seconds(work))


def main() -> None:
    seconds = backend_seconds(sys.argv[1:])
    print(
        f"{'case':30}{'ours, ms':>10}{'PyTorch, ms':>13}{'ratio':>8}{'to its faster type':>20}"
    )
    for case, ours in sorted(seconds.items()):
        theirs = torch_seconds(case)
        fastest = min(torch_seconds(case._replace(dtype=dtype)) for dtype in DTYPES)
        print(
            f"{' '.join(case):30}{ours * 1e3:10.2f}{theirs * 1e3:13.2f}{theirs / ours:8.2f}{fastest / ours:20.2f}"
        )


if __name__ == "__main__":
    main()
