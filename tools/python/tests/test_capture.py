"""`ttir.capture`, on a stand-in for tt-mlir's runtime."""

import errno
import re
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from stand_in_runtime import Array, Binary, Runtime

import ttir

pytestmark = pytest.mark.filterwarnings("error")

ALIASES = "!t = tensor<3x5xf32>\n"
MODEL = f"""{ALIASES}
func.func private @weights(%arg0: !t) -> !t {{
  %0 = "ttir.neg"(%arg0) : (!t) -> !t
  return %0 : !t
}}
func.func private @square(%arg0: !t) -> !t {{
  %0 = "ttir.multiply"(%arg0, %arg0) : (!t, !t) -> !t
  return %0 : !t
}}
func.func @main(%arg0: !t, %arg1: !t) -> (tensor<3x2xf32>, tensor<3x2xsi32>) {{
  %0 = ttcore.load_cached(@weights, [%arg1]) : (!t) -> !t
  %1 = "ttir.add"(%arg0, %0) : (!t, !t) -> !t
  %2 = call @square(%1) : (!t) -> !t
  %3 = call @square(%2) : (!t) -> !t
  %4:2 = "ttir.topk"(%3) <{{k = 2 : i32, sorted = true}}> : (!t) -> (tensor<3x2xf32>, tensor<3x2xsi32>)
  return %4#0, %4#1 : tensor<3x2xf32>, tensor<3x2xsi32>
}}"""
X, W = np.random.default_rng(0).normal(size=(2, 3, 5)).astype(np.float32)
MAIN_KEYS = {f"main/{name}" for name in ["arg0", "arg1", "%0", "%1", "%2", "%3", "%4#0", "%4#1"]}


@pytest.fixture
def runtime(monkeypatch: pytest.MonkeyPatch) -> Runtime:
    runtime = Runtime()
    monkeypatch.setitem(sys.modules, "_ttmlir_runtime", SimpleNamespace(runtime=runtime))
    return runtime


def captured(runtime: Runtime, folder: Path, text: str, *inputs: Any) -> Path:
    with ttir.capture(folder) as runs:
        runtime.submit(Binary(text), "main", inputs)
    (run,) = runs
    return run


def keys(run: Path) -> set[str]:
    return {f"{path.parent.name}/{path.stem}" for path in run.glob("*/*")}


def check(run: Path, **options: Any) -> ttir.Report:
    report = ttir.check(run / "ttnn.mlir", actual=run, backend="cpu", **options)
    assert report.to_dict()["files"][0]["unmatched"] == []
    return report


def blamed(run: Path) -> list[str]:
    return [f"{failure['function']}/{failure['value']}" for failure in check(run).failures]


def scaled(shards: list[Array]) -> list[Array]:
    return [shard * 1.1 for shard in shards]


def fail(shards: list[Array]) -> list[Array]:
    raise RuntimeError("the device timed out")


def test_a_healthy_run_passes_from_its_folder_alone(runtime: Runtime, tmp_path: Path) -> None:
    run = captured(runtime, tmp_path / "new" / "dump", MODEL, X, W)
    assert keys(run) == MAIN_KEYS | {"weights/%0", "square/%0"}
    assert (run / "ttnn.mlir").read_text() == MODEL
    assert np.array_equal(np.load(run / "main/arg1.npy"), W)
    assert np.array_equal(np.load(run / "square/%0.npy"), (X - W) ** 2), "the first call"
    assert np.load(run / "main/%4#1.npy").dtype == np.int32
    assert check(run).verdict == "passed"
    assert runtime.DebugHooks.callbacks == {}


@pytest.mark.parametrize("key", ["weights/%0", "main/%1", "main/%4#0"])
def test_a_damaged_op_is_blamed(runtime: Runtime, tmp_path: Path, key: str) -> None:
    runtime.faults[key] = scaled
    assert blamed(captured(runtime, tmp_path, MODEL, X, W)) == [key]


def test_ttnn_as_the_compiler_writes_it(runtime: Runtime, tmp_path: Path) -> None:
    text = """#dram = #ttnn.buffer_type<dram>
    #host = #ttnn.buffer_type<system_memory>
    !host = tensor<3x5xf32, #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<3x5xf32, #host>>>
    !t = tensor<3x5xf32, #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<3x5xf32, #dram>, <interleaved>>>
    module { ttcore.device_module { builtin.module {
      func.func private @main_const_eval_0(%arg0: !host) -> !t {
        %0 = "ttnn.get_device"() : () -> !ttnn.device
        %1 = "ttnn.to_device"(%arg0, %0) : (!host, !ttnn.device) -> !t
        return %1 : !t
      }
      func.func public @main(%arg0: !host, %arg1: !t) -> !t {
        %0 = ttcore.load_cached(@main_const_eval_0, [%arg0]) : (!host) -> !t
        "ttnn.deallocate"(%arg0) <{force = false}> : (!host) -> ()
        %1 = "ttnn.multiply"(%arg1, %0) : (!t, !t) -> !t
        "ttnn.deallocate"(%arg1) <{force = false}> : (!t) -> ()
        %2 = "ttnn.neg"(%1) : (!t) -> !t
        "ttnn.deallocate"(%1) <{force = false}> : (!t) -> ()
        return %2 : !t
      }
    } } }"""
    run = captured(runtime, tmp_path, text, W, X)
    assert keys(run) == {"main_const_eval_0/%1", "main/arg0", "main/arg1", "main/%0", "main/%1", "main/%2"}
    assert check(run).verdict == "passed"
    runtime.faults["main/%1"] = scaled
    assert blamed(captured(runtime, tmp_path, text, W, X)) == ["main/%1"]


def test_no_run_overwrites_another(runtime: Runtime, tmp_path: Path) -> None:
    binary = Binary(MODEL)
    with ttir.capture(tmp_path) as runs:
        runtime.submit(binary, "main", [X, W])
        runtime.submit(binary, "main", [2 * X, W])
        runtime.submit(Binary(MODEL.replace("ttir.neg", "ttir.exp")), "main", [3 * X, W])
    runs.append(captured(runtime, tmp_path, MODEL, 4 * X, W))
    assert runs == [tmp_path / f"run_{number}" for number in range(4)]
    assert "weights/%0" not in keys(runs[1]), "the runtime had it in its cache"
    for factor, run in enumerate(runs, 1):
        assert np.array_equal(np.load(run / "main/arg0.npy"), factor * X)
        assert check(run)


def test_a_call_is_not_the_first_if_a_cached_one_came_before(runtime: Runtime, tmp_path: Path) -> None:
    binary = Binary(MODEL.replace("call @square(%1)", "call @weights(%1)"))
    runtime.submit(binary, "main", [X, W])
    with ttir.capture(tmp_path) as runs:
        runtime.submit(binary, "main", [X, W])
    assert keys(runs[0]) == MAIN_KEYS | {"square/%0"}
    assert check(runs[0])


def test_threads_run_side_by_side(runtime: Runtime, tmp_path: Path) -> None:
    both = threading.Barrier(2, timeout=60)
    runtime.faults["main/%1"] = lambda shards: (both.wait(), shards)[1]
    threads = [threading.Thread(target=runtime.submit, args=(Binary(MODEL), "main", [x, W])) for x in (X, -X)]
    with ttir.capture(tmp_path) as runs:
        for action in (threading.Thread.start, threading.Thread.join):
            for thread in threads:
                action(thread)
    assert [keys(run) >= MAIN_KEYS and bool(check(run)) for run in runs] == [True, True]


def test_each_device_has_its_tensor(runtime: Runtime, tmp_path: Path) -> None:
    text = f"""{ALIASES}module attributes {{ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>}} {{
      func.func @main(%arg0: !t, %arg1: !t) -> !t {{
        %0 = "ttir.multiply"(%arg0, %arg1) : (!t, !t) -> !t
        %1 = "ttir.all_reduce"(%0) <{{reduce_type = #ttcore.reduce_type<sum>, cluster_axis = 1 : ui32}}> : (!t) -> !t
        return %1 : !t
      }}
    }}"""
    run = captured(runtime, tmp_path, text, [X, 2 * X], W)
    assert keys(run) == {
        f"main/{name}" for name in ["arg0@0", "arg0@1", "arg1", "%0@0", "%0@1", "%1@0", "%1@1"]
    }
    assert check(run)
    runtime.faults["main/%0"] = lambda shards: [shards[0], shards[1] * 1.1]
    (failure,) = check(captured(runtime, tmp_path, text, [X, 2 * X], W)).failures
    assert (failure["value"], failure["device"]) == ("%0", 1)


def test_writes_in_place_are_counted_in_callees_too(runtime: Runtime, tmp_path: Path) -> None:
    text = """!cache = tensor<1x1x3x2xbf16>
    !token = tensor<1x1x1x2xbf16>
    !at = tensor<1xsi32>
    func.func private @store(%arg0: !cache, %arg1: !token, %arg2: !at) {
      "ttir.update_cache"(%arg0, %arg1, %arg2) <{batch_offset = 0 : i32}> : (!cache, !token, !at) -> ()
      return
    }
    func.func @main(%arg0: !cache, %arg1: !token, %arg2: !at, %arg3: !at) -> !cache {
      "ttir.update_cache"(%arg0, %arg1, %arg2) <{batch_offset = 0 : i32}> : (!cache, !token, !at) -> ()
      call @store(%arg0, %arg1, %arg3) : (!cache, !token, !at) -> ()
      %0 = "ttir.neg"(%arg0) : (!cache) -> !cache
      return %0 : !cache
    }"""
    cache, token = np.ones((1, 1, 3, 2)), np.full((1, 1, 1, 2), 2.0)
    run = captured(runtime, tmp_path, text, cache, token, np.array([0]), np.array([2]))
    one, two = 0x3F80, 0x4000
    states = {"arg0": [one, one, one], "%arg0.1": [two, one, one], "%arg0.2": [two, one, two]}
    for name, bits in states.items():
        assert np.load(run / f"main/{name}.npy").view(np.uint16)[0, 0, :, 0].tolist() == bits
    assert "store/%arg0.1" in keys(run)
    assert check(run)


def test_scalars_and_empty_tensors_keep_their_shapes(runtime: Runtime, tmp_path: Path) -> None:
    text = """func.func @main(%arg0: tensor<f32>, %arg1: tensor<0x2xui32>) -> (tensor<f32>, tensor<0x2xui32>) {
      %0 = "ttir.neg"(%arg0) : (tensor<f32>) -> tensor<f32>
      %1 = "ttir.add"(%arg1, %arg1) : (tensor<0x2xui32>, tensor<0x2xui32>) -> tensor<0x2xui32>
      return %0, %1 : tensor<f32>, tensor<0x2xui32>
    }"""
    run = captured(runtime, tmp_path, text, np.array(2.0), np.zeros((0, 2)))
    assert (np.load(run / "main/%0.npy").tolist(), np.load(run / "main/%1.npy").shape) == (-2, (0, 2))
    assert check(run)


def test_arguments_are_saved_where_the_runtime_lists_operands_wrongly(
    runtime: Runtime, tmp_path: Path
) -> None:
    text = f"""{ALIASES}func.func @main(%arg0: !t, %arg1: tensor<5x5xf32>, %arg2: !t) -> (!t, !t) {{
      %0 = "ttir.linear"(%arg0, %arg1) : (!t, tensor<5x5xf32>) -> !t
      %1 = "ttnn.mesh_partition"(%arg2) : (!t) -> !t
      "ttnn.deallocate"(%arg2) : (!t) -> ()
      return %0, %1 : !t, !t
    }}"""
    inputs = [X, np.eye(5), W]
    run = captured(runtime, tmp_path, text, *inputs)
    for index, given in enumerate(inputs):
        assert np.array_equal(np.load(run / f"main/arg{index}.npy"), given)


def test_block_floats_are_saved_as_floats_and_prepared_weights_not_at_all(
    runtime: Runtime, tmp_path: Path
) -> None:
    text = f"""{ALIASES}!flat = tensor<1x15xf32>
    !blocks = tensor<3x5x!ttcore.tile<32x32, bfp_bf8>>
    func.func private @prepare(%arg0: !t) -> (!flat, !blocks) {{
      %0 = "ttnn.get_device"() : () -> !ttnn.device
      %1 = "ttnn.prepare_conv2d_weights"(%arg0, %0) : (!t, !ttnn.device) -> !flat
      %2 = "ttnn.to_device"(%1, %0) : (!flat, !ttnn.device) -> !flat
      %3 = "ttnn.typecast"(%arg0) : (!t) -> !blocks
      return %2, %3 : !flat, !blocks
    }}
    func.func @main(%arg0: !t) -> !blocks {{
      %0:2 = ttcore.load_cached(@prepare, [%arg0]) : (!t) -> (!flat, !blocks)
      return %0#1 : !blocks
    }}"""
    run = captured(runtime, tmp_path, text, np.round(X))
    assert keys(run) == {"main/arg0", "prepare/%3", "main/%0#1"}
    assert np.array_equal(np.load(run / "main/%0#1.npy"), np.round(X))


def test_nothing_is_read_inside_a_trace(runtime: Runtime, tmp_path: Path) -> None:
    call = '"ttnn.capture_or_execute_trace"(%1) <{capture_callee = @square, execute_callee = @square}>'
    run = captured(runtime, tmp_path, MODEL.replace("call @square(%1)", call), X, W)
    assert keys(run) >= MAIN_KEYS


def test_a_process_that_dies_leaves_what_it_had(tmp_path: Path) -> None:
    script = f"""
import os, sys, types, ttir, test_capture as test
runtime = test.Runtime()
sys.modules["_ttmlir_runtime"] = types.SimpleNamespace(runtime=runtime)
runtime.faults = {{"weights/%0": test.scaled, "square/%0": lambda shards: os._exit(9)}}
test.captured(runtime, {str(tmp_path)!r}, test.MODEL, test.X, test.W)
"""
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parent, check=False).returncode == 9
    )
    run = tmp_path / "run_0"
    assert keys(run) == {"main/arg0", "main/arg1", "weights/%0", "main/%0", "main/%1"}
    assert (run / "log.txt").read_text().splitlines()[-1] == "@square: %0 = ttir.multiply"
    assert [failure["function"] for failure in check(run, partial=True).failures] == ["weights"]


def test_a_run_after_one_that_failed_is_whole(runtime: Runtime, tmp_path: Path) -> None:
    def fail_and_retry(binary: Binary) -> None:
        runtime.faults["square/%0"] = fail
        with pytest.raises(RuntimeError, match="timed out"):
            runtime.submit(binary, "main", [X, W])
        runtime.faults.clear()
        runtime.submit(binary, "main", [X, W])

    with (
        pytest.warns(RuntimeWarning, match="run_0: the program did not finish"),
        ttir.capture(tmp_path) as runs,
    ):
        fail_and_retry(Binary(MODEL))
    assert [check(run).verdict for run in runs] == ["inconclusive", "passed"]


def test_the_error_of_the_block_is_kept(runtime: Runtime, tmp_path: Path) -> None:
    with pytest.raises(KeyError), ttir.capture(tmp_path):
        raise KeyError
    assert runtime.DebugHooks.callbacks == {}
    assert check(captured(runtime, tmp_path, MODEL, X, W))


def test_what_cannot_be_saved_is_named(runtime: Runtime, tmp_path: Path) -> None:
    text = f"""{ALIASES}func.func @main(%arg0: !t, %arg1: !t) -> !t {{
      %0 = "ttir.neg"(%arg0) : (!t) -> !t
      return %0 : !t
    }}"""
    runtime.faults["main/%0"] = lambda shards: [shards[0].T]
    with pytest.warns(RuntimeWarning) as warned:
        run = captured(runtime, tmp_path, text, X, W)
    for told in (str(warned[0].message), (run / "log.txt").read_text()):
        assert (
            "main/%0 is not saved: the device gave the shape [5, 3], but the module declares [3, 5]" in told
        )
        assert "main/arg1 is not saved" in told
    assert warned[0].filename == __file__
    assert keys(run) == {"main/arg0"}


def test_a_full_disk_stops_the_capture_and_not_the_program(
    runtime: Runtime, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def save(file: Any, array: Array) -> None:
        file.write(b"\x93NUMPY")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", save)
    with (
        pytest.raises(ttir.Error, match=r"nothing was captured:\n.*No space left"),
        ttir.capture(tmp_path) as runs,
    ):
        results = runtime.submit(Binary(MODEL), "main", [X, W])
    assert len(results) == 2 and keys(runs[0]) == set()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "does not embed its module"),
        ("func.func @main( {", "ttnn.mlir:1"),
        (
            MODEL.replace("ttcore.load_cached(@weights, [%arg1])", '"ttir.neg"(%arg1)'),
            "is not the next op of @main",
        ),
    ],
)
def test_a_binary_whose_module_is_of_no_use(
    runtime: Runtime, tmp_path: Path, source: str, cause: str
) -> None:
    binary = Binary(MODEL)
    binary.source = source
    with pytest.raises(ttir.Error, match=cause), ttir.capture(tmp_path):
        runtime.submit(binary, "main", [X, W])


def test_a_function_name_is_not_taken_for_a_path(runtime: Runtime, tmp_path: Path) -> None:
    with pytest.warns(RuntimeWarning, match="no folder can be named"):
        captured(runtime, tmp_path, MODEL.replace("@square", '@"../square"'), X, W)
    assert [path.name for path in tmp_path.iterdir()] == ["run_0"]


def test_hooks_that_another_tool_replaced(runtime: Runtime, tmp_path: Path) -> None:
    with pytest.raises(ttir.Error, match="another tool"), ttir.capture(tmp_path):
        runtime.DebugHooks.get(print, print)
        runtime.submit(Binary(MODEL), "main", [X, W])


def test_a_capture_that_cannot_work_says_why(
    runtime: Runtime, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def refusal() -> str:
        with pytest.raises(ttir.Error) as raised, ttir.capture(tmp_path):
            pass
        return str(raised.value)

    assert "no program ran" in refusal()
    with ttir.capture(tmp_path):
        assert "another capture" in refusal()
        runtime.submit(Binary(MODEL), "main", [X, W])
    runtime.DebugHooks.is_debug_build = False
    assert "built without TT_RUNTIME_DEBUG" in refusal()
    monkeypatch.delattr(Runtime, "get_op_output_refs")
    assert "too old" in refusal()
    monkeypatch.setitem(sys.modules, "_ttmlir_runtime", None)
    assert "_ttmlir_runtime cannot be imported" in refusal()


def test_no_tensor_is_kept(runtime: Runtime, tmp_path: Path) -> None:
    ops = [
        f'%{n + 1} = "ttnn.neg"(%{n}) : (!t) -> !t\n"ttnn.deallocate"(%{n}) : (!t) -> ()' for n in range(32)
    ]
    text = (
        "!t = tensor<256x256xf32>\nfunc.func @main(%0: !t) -> !t {\n" + "\n".join(ops) + "\nreturn %32 : !t }"
    )
    x = np.ones((256, 256), np.float32)
    tracemalloc.start()
    try:
        run = captured(runtime, tmp_path, text, x)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(keys(run)) == 33 and peak < 12 * x.nbytes


def test_the_manual_shows_a_capture_that_works(
    runtime: Runtime, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    page = (Path(__file__).parents[3] / "docs/dumps.md").read_text("utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    # The others need tt-mlir's compiler.
    first, *_ = [compile(block, "docs/dumps.md", "exec") for block in blocks]
    monkeypatch.chdir(tmp_path)
    exec(first, {"run_one_step": lambda: runtime.submit(Binary(MODEL), "main", [X, W])})  # noqa: S102
    assert "captured/run_0/ttnn.mlir: passed" in capsys.readouterr().out.replace("\\", "/")
