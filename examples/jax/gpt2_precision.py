"""Plans the formats of a pretrained GPT-2's weights for a chip, and compares the plan with random ones of its size.

    pip install '.[jax]' huggingface_hub safetensors tokenizers
    python examples/jax/gpt2_precision.py [--model NAME_OR_FOLDER] [--text FILE] [--report report.html]

The model runs in bf16, on the start of the text. That is its own model card unless another is given.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np
import ttir
from gpt2 import MODEL, file_of, load

# The bytes of sixteen elements.
SIZES = {"bf16": 32, "bfp_bf8": 17, "bfp_bf4": 9}

Formats = dict[int, str]


def prose(markdown: str) -> str:
    """The paragraphs that are plain sentences."""
    lines = re.findall(r"^[A-Z][^<|\n]*\.$", markdown, re.MULTILINE)
    return re.sub(r"\[(.*?)\]\(.*?\)", r"\1", " ".join(lines)) or markdown


def random_plans(elements: dict[int, int], plan: Formats) -> Iterator[Formats]:
    """Other assignments of formats, each at least as large as `plan` and at most 1% larger."""

    def size(formats: Formats) -> int:
        return sum(elements[index] * SIZES[name] for index, name in formats.items())

    chance = random.Random(0)
    names = sorted({"bfp_bf8", "bfp_bf4", *plan.values()})
    for _ in range(1_000_000):
        odds = [chance.random() for _ in names]
        formats = dict(zip(plan, chance.choices(names, odds, k=len(plan)), strict=True))
        if formats != plan and size(plan) <= size(formats) <= 1.01 * size(plan):
            yield formats


def marked(module: ttir.Module, formats: Formats) -> ttir.Module:
    module = module.copy()
    main = module.lookup("main")
    main.attributes["arg_attrs"] = [
        {"ttcore.weight_dtype": formats[index]} if index in formats else {}
        for index in range(len(main.body.arguments))
    ]
    return module


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--model", default=MODEL, help="a GPT-2 on the hub, or its folder"
    )
    parser.add_argument("--text", type=Path)
    parser.add_argument("--tokens", type=int, default=64)
    parser.add_argument("--target-pcc", type=float, default=0.999)
    parser.add_argument(
        "--rivals", type=int, default=10, help="how many random plans to run"
    )
    parser.add_argument("--report", help="write a .html or .json report")
    arguments = parser.parse_args()

    model = load(arguments.model)
    text = (arguments.text or Path(file_of(arguments.model, "README.md"))).read_text(
        "utf-8-sig"
    )
    tokens = jnp.array([model.tokenizer.encode(prose(text)).ids[: arguments.tokens]])
    weights = {
        name: weight.astype(jnp.bfloat16) for name, weight in model.weights.items()
    }
    module = ttir.from_jax(model.forward, weights, tokens)
    inputs = ttir.inputs_from_jax(weights, tokens)

    def on_chip(module: ttir.Module) -> Any:
        return np.asarray(ttir.run(module, inputs, chip="blackhole")[0]).astype(
            np.float32
        )

    start = time.process_time()
    on_chip(module)
    one_run = time.process_time() - start
    report = ttir.precision(
        module, inputs, chip="blackhole", target_pcc=arguments.target_pcc
    )
    study = time.process_time() - start - one_run
    print(report)
    print(
        f"That took {study:.0f} s of CPU time, {study / one_run:.1f} times one run on the chip."
    )
    if arguments.report:
        report.save(arguments.report)
    if report.planned is None:
        raise SystemExit(1)

    # JAX gives the exact logits, so this comparison owes nothing to the report.
    widened = {name: weight.astype(jnp.float32) for name, weight in weights.items()}
    exact = np.asarray(model.forward(widened, tokens))

    def error(module: ttir.Module) -> float:
        return float(np.linalg.norm(on_chip(module) - exact) / np.linalg.norm(exact))

    rows = {int(row["value"].removeprefix("arg")): row for row in report.weights}
    elements = {index: row["elements"] for index, row in rows.items()}
    plans = random_plans(
        elements, {index: row["planned"] for index, row in rows.items()}
    )
    rivals = sorted(
        error(marked(module, plan)) for _, plan in zip(range(arguments.rivals), plans)
    )
    print(
        f"The plan's rel L2 is {error(report.planned):.3g}. Random plans of its size have:"
    )
    print(", ".join(f"{rival:.3g}" for rival in rivals))


if __name__ == "__main__":
    main()
