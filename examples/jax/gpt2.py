"""Runs a pretrained GPT-2, written in JAX, through `ttir.from_jax`, and compares its logits with JAX's.

    pip install '.[jax]' huggingface_hub safetensors tokenizers
    python examples/jax/gpt2.py [--model NAME_OR_FOLDER] [--prompt TEXT]

The weights come from the Hugging Face hub, 350 MB for the default model, or from a folder.
"""

import argparse
import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import ttir
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from ttir.testing import assert_close

MODEL = "distilbert/distilgpt2"
PROMPT = "The capital of France is Paris. The capital of Italy is"

Weights = dict[str, Any]


class Model(NamedTuple):
    # The logits after each token, from the weights and a batch of token ids.
    forward: Callable[[Weights, Any], Any]
    weights: Weights
    tokenizer: Any


def linear(weights: Weights, name: str, x: Any) -> Any:
    return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def layer_norm(weights: Weights, name: str, x: Any, epsilon: float) -> Any:
    centered = x - x.mean(-1, keepdims=True)
    scale = jax.lax.rsqrt((centered * centered).mean(-1, keepdims=True) + epsilon)
    return centered * scale * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def attention(weights: Weights, name: str, x: Any, heads: int) -> Any:
    batch, length, width = x.shape
    parts = jnp.split(linear(weights, f"{name}.c_attn", x), 3, axis=-1)
    query, key, value = (part.reshape(batch, length, heads, -1) for part in parts)
    scores = jnp.einsum("bqhd,bkhd->bhqk", query, key) * (width // heads) ** -0.5
    scores = jnp.where(jnp.tri(length, dtype=bool), scores, -jnp.inf)
    mixed = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores), value)
    return linear(weights, f"{name}.c_proj", mixed.reshape(x.shape))


def forward(config: dict[str, Any], weights: Weights, tokens: Any) -> Any:
    norm = functools.partial(layer_norm, weights, epsilon=config["layer_norm_epsilon"])
    x = weights["wte.weight"][tokens] + weights["wpe.weight"][: tokens.shape[1]]
    for layer in (f"h.{index}" for index in range(config["n_layer"])):
        # The scope's name becomes part of each op's location, which reports show.
        with jax.named_scope(layer):
            x += attention(
                weights, f"{layer}.attn", norm(f"{layer}.ln_1", x), config["n_head"]
            )
            hidden = linear(weights, f"{layer}.mlp.c_fc", norm(f"{layer}.ln_2", x))
            x += linear(weights, f"{layer}.mlp.c_proj", jax.nn.gelu(hidden))
    return norm("ln_f", x) @ weights["wte.weight"].T


def file_of(model: str, name: str) -> str:
    is_local = Path(model).is_dir()
    return str(Path(model, name) if is_local else hf_hub_download(model, name))


def load(model: str = MODEL) -> Model:
    """The model of this name on the hub, or in this folder."""
    file = functools.partial(file_of, model)
    config = json.loads(Path(file("config.json")).read_bytes())
    weights = {
        name.removeprefix("transformer."): jnp.asarray(array)
        for name, array in load_file(file("model.safetensors")).items()
        # These hold the causal mask, which `attention` makes itself.
        if not name.endswith((".attn.bias", ".attn.masked_bias"))
    }
    tokenizer = Tokenizer.from_file(file("tokenizer.json"))
    # Since version 1 of `tokenizers`, only a compiled one encodes.
    if hasattr(tokenizer, "compile"):
        tokenizer = tokenizer.compile()
    return Model(functools.partial(forward, config), weights, tokenizer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--model", default=MODEL, help="a GPT-2 on the hub, or its folder"
    )
    parser.add_argument("--prompt", default=PROMPT)
    arguments = parser.parse_args()
    model = load(arguments.model)
    tokens = jnp.array([model.tokenizer.encode(arguments.prompt).ids])
    if tokens.size == 0:
        parser.error("the prompt is empty")

    module = ttir.from_jax(model.forward, model.weights, tokens)
    (ours,) = ttir.run(module, ttir.inputs_from_jax(model.weights, tokens))
    # On an accelerator, JAX would otherwise round the operands of each product.
    with jax.default_matmul_precision("highest"):
        theirs = jax.jit(model.forward)(model.weights, tokens)

    for name, logits in ("JAX", theirs), ("ttir", ours):
        word = model.tokenizer.decode([int(np.asarray(logits)[0, -1].argmax())])
        print(f"{name:>4}: {arguments.prompt}[{word}]")
    largest = np.abs(np.asarray(ours) - np.asarray(theirs)).max()
    print(f"{theirs.size} logits differ by at most {largest:.1e}")
    assert_close(ours, theirs, accumulated=True)


if __name__ == "__main__":
    main()
