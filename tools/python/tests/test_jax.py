"""`ttir.from_jax`, against what JAX itself computes."""

import os
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import ttir
from ttir.testing import assert_close

# JAX reads these when it starts.
os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["JAX_NUM_CPU_DEVICES"] = "2"
jax = pytest.importorskip("jax")
jnp, lax = jax.numpy, jax.lax

X = np.random.default_rng(0).standard_normal((4, 6), np.float32)


def assert_agrees(module: ttir.Module, function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
    results = ttir.run(module, ttir.inputs_from_jax(*args, **kwargs), backend="cpu")
    for result, expected in zip(results, jax.tree.leaves(jax.jit(function)(*args, **kwargs)), strict=True):
        assert_close(result, expected, accumulated=True)


PROGRAMS: dict[str, Callable[[Any], Any]] = {
    "softmax": lambda x: jax.nn.softmax(x @ x.T),
    "gradient": jax.grad(lambda x: jax.nn.gelu(x, approximate=False).sum()),
    "ranks": lambda x: (jnp.sort(x), x.argmax(0), lax.top_k(x, 2)),
    "scan": lambda x: lax.scan(lambda state, row: (jnp.tanh(state + row), state.sum()), x[0], x),
    "branch": lambda x: lax.cond(x.sum() > 0, jnp.sin, jnp.cos, x),
    "indexing": lambda x: x.at[jnp.array([0, 0, 3])].add(x[1:]).cumsum(1),
    "random": lambda x: x + jax.random.uniform(jax.random.key(1), x.shape),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_agrees_and_splits_into_pieces_that_reproduce(name: str) -> None:
    module = ttir.from_jax(PROGRAMS[name], X)
    assert_agrees(module, PROGRAMS[name], X)
    pieces = list(ttir.Builder.parse(module, [X], backend="cpu").split())
    assert pieces
    for piece in pieces:
        assert ttir.run(piece.module, piece.inputs or None, backend="cpu") == piece.outputs


def affine(layer: dict[str, Any], key: Any, x: Any, *, scale: float) -> dict[str, Any]:
    """It uses neither `layer["spare"]` nor `key`."""
    return {"y": (x @ layer["weight"] + layer["bias"]) * scale, "x": x}


@pytest.mark.parametrize("form", ["plain", "jitted", "lowered", "exported"])
def test_the_arguments_are_the_leaves_whether_they_are_used_or_not(form: str) -> None:
    args = ({"weight": X.T, "spare": np.int32([1, 2, 3]), "bias": X[:, 0]}, jax.random.key(0), X)
    if form == "lowered":
        module = ttir.from_jax(jax.jit(affine).lower(*args, scale=0.1))
    elif form == "exported":
        module = ttir.from_jax(jax.export.export(jax.jit(affine))(*args, scale=0.1))
    else:
        module = ttir.from_jax(jax.jit(affine) if form == "jitted" else affine, *args, scale=0.1)
    types = [str(argument.type) for argument in module.lookup("main").body.arguments]
    assert types == [f"tensor<{it}>" for it in ["4xf32", "3xi32", "6x4xf32", "2xui32", "4x6xf32", "f32"]]
    assert_agrees(module, affine, *args, scale=0.1)
    assert module.lookup("main").body.arguments[4].loc == "x"
    assert "test_jax.py" in module.to_text(debug_info=True)


def test_shapes_suffice_and_static_arguments_are_left_out() -> None:
    power = jax.jit(lambda exponent, x: x**exponent, static_argnums=0)
    module = ttir.from_jax(power, 3, jax.ShapeDtypeStruct((2,), jnp.int32))
    assert ttir.run(module, [jnp.array([2, 3])], backend="cpu")[0].tolist() == [8, 27]


def test_bf16_arrays_keep_their_bits() -> None:
    x = jnp.asarray(X, jnp.bfloat16)
    (result,) = ttir.run(ttir.from_jax(jnp.negative, x), [x], backend="cpu")
    assert result.dtype == "bf16" and result == ttir.Tensor(-x) == ttir.Tensor(-np.asarray(x))


def test_a_sharded_program_takes_sharded_arrays() -> None:
    mesh, spec = jax.sharding.Mesh(jax.devices(), ["rows"]), jax.sharding.PartitionSpec
    x = jax.device_put(X, jax.sharding.NamedSharding(mesh, spec("rows")))
    total = jax.shard_map(
        lambda part: lax.psum(part.sum(0), "rows"), mesh=mesh, in_specs=spec("rows"), out_specs=spec()
    )
    module = ttir.from_jax(jax.jit(lambda _, x: total(x)), X, x)
    assert "stablehlo.all_reduce" in str(module)
    assert_close(ttir.run(module, [X, x], backend="cpu")[0], X.sum(0))


def test_misuse_is_explained() -> None:
    with pytest.raises(TypeError, match="but got str"):
        ttir.from_jax("model.py")
    with pytest.raises(TypeError, match="has its arguments already"):
        ttir.from_jax(jax.jit(jnp.sin).lower(X), X)
    with pytest.raises(ttir.Error, match="for one platform"):
        ttir.from_jax(jax.export.export(jax.jit(jnp.sin), platforms=["cpu", "tpu"])(X))


def test_the_package_needs_no_jax() -> None:
    script = "import sys; sys.modules['jax'] = None; import ttir; ttir.from_jax(abs)"
    finished = subprocess.run(
        [sys.executable, "-P", "-c", script], capture_output=True, text=True, check=False
    )
    assert "this needs JAX: pip install 'ttir[jax]'" in finished.stderr
