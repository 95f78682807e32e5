"""Builds 10,000 small ops with goldens from Python, next to the same arithmetic in NumPy.

Install the package first, since `pip install .` builds it with optimisation.
"""

import statistics
import sys
from collections.abc import Callable

import numpy as np
import ttir
from timing import warm_seconds

OPS = 10_000
LIMIT = 50
"""The most microseconds that an op may take."""

START = np.linspace(-1, 1, 16, dtype=np.float32).reshape(4, 4)


def with_builder(reads_each: bool) -> object:
    b = ttir.Builder("cpu")
    x = y = b.input(value=START)
    steps: list[Callable[[ttir.Value], ttir.Value]] = [
        lambda y: b.add(y, x),
        b.tanh,
        lambda y: b.permute(y, [1, 0]),
        lambda y: b.matmul(y, x),
    ]
    for index in range(OPS):
        y = steps[index % len(steps)](y)
        if reads_each:
            b.golden(y)
    return b.golden(y)


def with_numpy() -> object:
    x = y = START
    for _ in range(OPS // 4):
        y = np.tanh(y + x).T @ x
    return y


def microseconds(work: Callable[[], object]) -> float:
    return statistics.median(warm_seconds(work)) / OPS * 1e6


def main() -> None:
    peer = microseconds(with_numpy)
    print(f"NumPy, which builds no module: {peer:.1f} µs an op")
    times = {
        "every golden computed at the end": microseconds(
            lambda: with_builder(reads_each=False)
        ),
        "each golden read at once": microseconds(lambda: with_builder(reads_each=True)),
    }
    for case, time in times.items():
        print(f"ttir, {case}: {time:.1f} µs an op, {time / peer:.1f} times NumPy")
    if max(times.values()) > LIMIT:
        sys.exit(f"error: an op takes more than {LIMIT} µs")


if __name__ == "__main__":
    main()
