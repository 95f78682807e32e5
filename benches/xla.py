"""Compares `ttir run` with XLA's CPU backend, on a language model, a convolutional net and a training step.

    pip install '.[jax]' huggingface_hub safetensors tokenizers
    python benches/xla.py [--ttir PATH] [--keep FOLDER] [PROGRAM...]

Ours is a whole process, which reads the module and its arguments from files and writes its results. XLA's time
starts from the same StableHLO, with the arguments in memory. Each figure is the best of several, and a ratio above 1
means that `ttir run` is faster. The results must agree.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import ttir
from safetensors.numpy import load_file, save_file
from timing import ROOT
from ttir.testing import assert_close
from xla_models import PROGRAMS, Program

COLD_RUNS, WARM_RUNS = 3, 5


class Seconds(NamedTuple):
    wall: float
    # Of all threads and child processes. Other work on the machine changes it less.
    cpu: float


def now() -> Seconds:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Seconds(
        time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime
    )


def since(start: Seconds) -> Seconds:
    return Seconds(*(end - begin for begin, end in zip(start, now(), strict=True)))


def best(runs: list[Seconds]) -> Seconds:
    return Seconds(min(run.wall for run in runs), min(run.cpu for run in runs))


def time_xla(program: Program) -> tuple[Seconds, Seconds, list[Any]]:
    """The time to compile and run once, that of a later run, and the results."""
    firsts = []
    for _ in range(COLD_RUNS):
        jax.clear_caches()
        lowered = jax.jit(program.function).lower(*program.arguments)
        start = now()
        executable = lowered.compile()
        jax.block_until_ready(executable(*program.arguments))
        firsts.append(since(start))
    laters = []
    for _ in range(WARM_RUNS):
        start = now()
        results = jax.block_until_ready(executable(*program.arguments))
        laters.append(since(start))
    return best(firsts), best(laters), jax.tree.leaves(results)


def time_ours(
    program: Program, binary: Path, folder: Path
) -> tuple[Seconds, list[Any]]:
    """The time of a process, and its results."""
    folder.mkdir(parents=True, exist_ok=True)
    module, inputs, outputs = (
        folder / name for name in ("module.mlir", "in.safetensors", "out.safetensors")
    )
    text = ttir.from_jax(program.function, *program.arguments).to_text(debug_info=True)
    module.write_text(text, encoding="utf-8")
    arrays = ttir.inputs_from_jax(*program.arguments)
    save_file(
        {f"main/arg{index}": np.asarray(array) for index, array in enumerate(arrays)},
        inputs,
    )

    command = [
        binary,
        "run",
        module,
        "--backend=cpu",
        "--inputs",
        inputs,
        "-o",
        outputs,
    ]
    runs = []
    for _ in range(WARM_RUNS):
        outputs.unlink(missing_ok=True)
        start = now()
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        runs.append(since(start))
    results = load_file(outputs)
    return best(runs), [results[f"main/result{index}"] for index in range(len(results))]


def compare(name: str, binary: Path, folder: Path) -> None:
    program = PROGRAMS[name]()
    cold, warm, expected = time_xla(program)
    ours, results = time_ours(program, binary, folder)
    for result, golden in zip(results, expected, strict=True):
        assert_close(result, golden, accumulated=True)
    for clock, own, first, later in zip(Seconds._fields, ours, cold, warm, strict=True):
        times = "".join(f"{seconds * 1e3:14.0f}" for seconds in (own, first, later))
        print(
            f"{name:12}{clock:6}{times}{first / own:14.2f}{later / own:14.2f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "programs",
        nargs="*",
        metavar="PROGRAM",
        help=f"of {', '.join(PROGRAMS)}; by default all",
    )
    parser.add_argument(
        "--ttir",
        type=Path,
        help="the binary to time; by default a release build is made",
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the modules and their tensors stay"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.programs) - set(PROGRAMS):
        parser.error(f"there is no program {min(unknown)}")
    if arguments.ttir is None:
        build = [
            "cargo",
            "build",
            "--release",
            "-p",
            "ttir-tools",
            "--target-dir",
            "target",
        ]
        subprocess.run(build, cwd=ROOT, check=True)
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_compilation_cache", False)

    columns = ["ours, ms", "XLA cold, ms", "XLA warm, ms", "to cold", "to warm"]
    print(f"{'program':12}{'time':6}" + "".join(f"{column:>14}" for column in columns))
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.programs or PROGRAMS:
            compare(
                name,
                arguments.ttir or ROOT / "target/release/ttir",
                Path(arguments.keep or scratch, name),
            )


if __name__ == "__main__":
    main()
