"""The JAX programs of xla.py, each with its arguments. All compute in f32."""

import itertools
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from timing import ROOT

sys.path.append(str(ROOT / "examples/jax"))
import gpt2

RANDOM = np.random.default_rng(0)


class Program(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def normal(*shape: int, scale: float = 1.0) -> Any:
    return jnp.asarray(RANDOM.standard_normal(shape, np.float32) * np.float32(scale))


def integers(limit: int, *shape: int) -> Any:
    return jnp.asarray(RANDOM.integers(limit, size=shape, dtype=np.int32))


def language_model() -> Program:
    """distilgpt2 with its pretrained weights, on 128 tokens."""
    model = gpt2.load()
    tokens = integers(len(model.weights["wte.weight"]), 1, 128)
    return Program(model.forward, (model.weights, tokens))


def convolution_weights(side: int, inputs: int, outputs: int) -> dict[str, Any]:
    kernel = normal(side, side, inputs, outputs, scale=(side * side * inputs) ** -0.5)
    return {
        "kernel": kernel,
        "scale": 1 + normal(outputs, scale=0.1),
        "shift": normal(outputs, scale=0.1),
    }


def convolve(weights: dict[str, Any], x: Any, stride: int) -> Any:
    """A convolution, and a batch norm as inference has it."""
    layout = ("NHWC", "HWIO", "NHWC")
    y = jax.lax.conv_general_dilated(
        x, weights["kernel"], (stride, stride), "SAME", dimension_numbers=layout
    )
    return y * weights["scale"] + weights["shift"]


def resnet(weights: dict[str, Any], images: Any) -> Any:
    x = jax.nn.relu(convolve(weights["stem"], images, 2))
    x = jax.lax.reduce_window(
        x, -jnp.inf, jax.lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME"
    )
    for block in weights["blocks"]:
        stride = 2 if "skip" in block else 1
        y = convolve(
            block["second"], jax.nn.relu(convolve(block["first"], x, stride)), 1
        )
        x = jax.nn.relu(
            y + (convolve(block["skip"], x, stride) if "skip" in block else x)
        )
    return x.mean((1, 2)) @ weights["head"]


def convolutional_net() -> Program:
    """ResNet-18 with random weights, on 4 images of 224 x 224."""
    blocks = []
    for inputs, outputs in itertools.pairwise(
        [64, 64, 64, 128, 128, 256, 256, 512, 512]
    ):
        block = {
            "first": convolution_weights(3, inputs, outputs),
            "second": convolution_weights(3, outputs, outputs),
        }
        if inputs != outputs:
            block["skip"] = convolution_weights(1, inputs, outputs)
        blocks.append(block)
    weights = {
        "stem": convolution_weights(7, 3, 64),
        "blocks": blocks,
        "head": normal(512, 1000, scale=0.04),
    }
    return Program(resnet, (weights, normal(4, 224, 224, 3)))


def training_step() -> Program:
    """The loss, its gradient and a step of SGD with momentum, for a GPT-2 of 4 layers of 256 on 8 x 128 tokens."""
    config = {"n_layer": 4, "n_head": 4, "layer_norm_epsilon": 1e-5}
    width, vocabulary, length = 256, 4096, 128
    shapes: dict[str, tuple[int, ...]] = {"ln_f": (width,)}
    for index in range(4):
        shapes |= {f"h.{index}.{name}": (width,) for name in ("ln_1", "ln_2")}
        shapes[f"h.{index}.attn.c_attn"] = (width, 3 * width)
        shapes[f"h.{index}.attn.c_proj"] = (width, width)
        shapes[f"h.{index}.mlp.c_fc"] = (width, 4 * width)
        shapes[f"h.{index}.mlp.c_proj"] = (4 * width, width)
    weights = {
        "wte.weight": normal(vocabulary, width, scale=0.02),
        "wpe.weight": normal(length, width, scale=0.02),
    }
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = normal(*shape, scale=0.02) + (len(shape) == 1)
        weights[f"{name}.bias"] = normal(shape[-1], scale=0.02)

    def loss(weights: gpt2.Weights, tokens: Any) -> Any:
        scores = jax.nn.log_softmax(gpt2.forward(config, weights, tokens[:, :-1]))
        return -jnp.take_along_axis(scores, tokens[:, 1:, None], axis=-1).mean()

    def step(weights: gpt2.Weights, momenta: gpt2.Weights, tokens: Any) -> Any:
        value, gradients = jax.value_and_grad(loss)(weights, tokens)
        momenta = jax.tree.map(lambda old, new: 0.9 * old + new, momenta, gradients)
        return (
            value,
            jax.tree.map(lambda old, new: old - 0.01 * new, weights, momenta),
            momenta,
        )

    momenta = {
        name: normal(*array.shape, scale=1e-3) for name, array in weights.items()
    }
    return Program(step, (weights, momenta, integers(vocabulary, 8, length + 1)))


PROGRAMS = {
    "distilgpt2": language_model,
    "resnet18": convolutional_net,
    "training": training_step,
}
