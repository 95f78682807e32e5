"""Times criterion benchmarks and Python functions."""

import json
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Report(NamedTuple):
    lines: list[str]
    # Medians, by the group, function and parameter of each benchmark.
    seconds: dict[tuple[str, ...], float]


def cargo_bench(
    package: str, bench: str, arguments: Sequence[str] = (), **variables: str
) -> Report:
    """Runs one benchmark, with its output on stderr. Exits if that fails."""
    command = ["cargo", "bench", "-p", package, "--bench", bench, "--", *arguments]
    with tempfile.TemporaryDirectory() as results:
        environment = {**os.environ, **variables, "CRITERION_HOME": results}
        lines = []
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
        ) as cargo:
            for line in cargo.stdout or ():
                sys.stderr.write(line)
                lines.append(line.rstrip())
        if cargo.returncode != 0:
            sys.exit(f"error: `{' '.join(command)}` failed")
        return Report(
            lines, dict(map(read_median, Path(results).glob("**/new/estimates.json")))
        )


def read_median(estimates: Path) -> tuple[tuple[str, ...], float]:
    name = json.loads(estimates.with_name("benchmark.json").read_bytes())["full_id"]
    return tuple(name.split("/", 2)), json.loads(estimates.read_bytes())["median"][
        "point_estimate"
    ] / 1e9


def warm_seconds(work: Callable[[], object]) -> list[float]:
    """The times of at least five runs, or half a second's worth, after three that warm up."""
    warm = min(timeit.repeat(work, number=1, repeat=3))
    return timeit.repeat(work, number=1, repeat=max(5, int(0.5 / warm)))
