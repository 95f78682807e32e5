"""`ttir.run`, `ttir.check`, their report, and `assert_close`."""

import html
import json
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import ttir
from ttir.testing import assert_close

TEXT = """func.func @main(%x: tensor<4x8xf32> {ttir.name = "x"}) -> tensor<4x8xf32> {
  %0 = "ttir.sin"(%x) : (tensor<4x8xf32>) -> tensor<4x8xf32> loc("<b>wave")
  %1 = "ttir.neg"(%0) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}"""
X = np.linspace(-3, 3, 32, dtype=np.float32).reshape(4, 8)
WAVE = np.sin(X)
SCALED = WAVE * np.float32(1.05)
FAULTY = {"main/%0": SCALED, "result0": -SCALED}


@pytest.fixture
def model(tmp_path: Path) -> Path:
    (path := tmp_path / "model.mlir").write_text(TEXT)
    return path


def test_modules_and_inputs_come_in_every_form(model: Path) -> None:
    np.save(file := model.with_name("x.npy"), X)
    modules: list[Any] = [TEXT, TEXT.encode(), model, str(model), ttir.Module.parse(TEXT)]
    inputs: list[Any] = [[X], (X.astype(np.float64),), {"x": X}, {"main/arg0": X.ravel()}, file]
    for module, given in zip(modules, inputs, strict=True):
        (result,) = ttir.run(module, given, backend="cpu")
        np.testing.assert_allclose(result, -WAVE, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"inputs": X}, TypeError, "a list of arrays"),
        ({"inputs": [X, X]}, ttir.Error, "holds 2 tensors"),
        ({"inputs": [X.T]}, ttir.Error, "has shape"),
        ({"inputs": [X.astype(np.float64) / 3]}, ttir.Error, "cannot hold element"),
        ({"inputs": {"y": X}}, ttir.Error, "no tensor for argument 0"),
        ({"function": "other"}, ttir.Error, "no function @other"),
        ({"max_memory": 16}, ttir.Error, "the limit is 16"),
        ({"actual": [WAVE]}, ttir.Error, "arguments that it came from"),
        ({"inputs": [X], "actual": {"unrelated": X}}, ttir.Error, "nothing was compared"),
        ({"actual": [WAVE], "against": TEXT}, ValueError, "not both"),
        ({"narrower": True}, ValueError, "needs against"),
        ({"pcc": 2}, ValueError, "from 0 to 1"),
        ({"atol": float("nan")}, ValueError, "finite"),
    ],
)
def test_a_check_that_cannot_be_made_raises(options: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        ttir.check(TEXT, backend="cpu", **options)


def test_an_op_without_values_is_named_with_its_place(model: Path) -> None:
    model.write_text(TEXT.replace("ttir.neg", "my.op"))
    with pytest.raises(ttir.Error, match=r'%1 = "my.op"') as caught:
        ttir.run(model, backend="cpu")
    assert (caught.value.file, caught.value.line) == (str(model), 3)


def test_a_notice_is_a_warning() -> None:
    text = "func.func @f(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> { return %b : tensor<f32> }"
    with pytest.warns(UserWarning, match="generated these arguments of @f: arg1") as caught:
        ttir.run(text, [np.float32(1)], seed=0, backend="cpu")
    assert caught[0].filename == __file__


def test_one_fault_blames_one_op() -> None:
    assert ttir.check(TEXT, backend="cpu").passed
    assert ttir.check(TEXT, [X], actual=[-WAVE], backend="cpu")
    report = ttir.check(TEXT, [X], actual=FAULTY, backend="cpu")
    assert not report and [check["passed"] for check in report.checks] == [False, True]
    assert [(it["value"], it["op"], it["line"]) for it in report.failures] == [("%0", "ttir.sin", 2)]
    assert report.failures[0]["rel_l2"] == pytest.approx(0.05, rel=1e-3)
    assert ttir.check(TEXT, [X], actual=FAULTY, backend="cpu", pcc=0.99)


def test_another_module_is_compared() -> None:
    assert ttir.check(TEXT, against=ttir.Module.parse(TEXT), backend="cpu")
    assert not ttir.check(TEXT, against=TEXT.replace("ttir.sin", "ttir.cos"), backend="cpu")


def test_a_report_is_that_of_the_command(model: Path) -> None:
    dump, written = model.with_name("dump.npz"), model.with_name("command.json")
    np.savez(dump, **{"arg0": X, **FAULTY})  # type: ignore[arg-type]
    arguments = ["check", model, "--actual", dump, "--backend", "cpu", "--report", written]
    command = subprocess.run(
        [sys.executable, "-m", "ttir", *map(str, arguments)], capture_output=True, text=True, check=False
    )
    report = ttir.check(model, actual=dump, backend="cpu")
    before, _, reproducer = command.stdout.partition("To run the op alone:")
    assert (command.returncode, f"{report}\n") == (1, before + reproducer.partition("\n\n")[2])
    assert report.checks == json.loads(written.read_text())["checks"]


def test_a_report_is_saved_shown_and_pickled(tmp_path: Path) -> None:
    report = ttir.check(TEXT, [X], actual={"main/%0": np.where(X > 2, np.nan, SCALED)}, backend="cpu")
    for name in "r.json", "r.XML", "r.html":
        report.save(tmp_path / name)
    assert json.loads((tmp_path / "r.json").read_text()) == report.to_dict()
    assert ElementTree.parse(tmp_path / "r.XML").getroot().get("failures") == "1"
    frame = report._repr_html_()
    assert frame.count("<") == 2 and html.escape((tmp_path / "r.html").read_text()) in frame
    copy = pickle.loads(pickle.dumps(report))
    assert (str(copy), copy.to_dict()) == (str(report), report.to_dict())
    with pytest.raises(ValueError, match="must end in"):
        report.save(tmp_path / "r.txt")
    with pytest.raises(OSError):
        report.save(tmp_path / "r.json/r.json")


def test_assert_close_explains_as_a_check_does() -> None:
    report = ttir.check(TEXT, [X], actual=FAULTY, backend="cpu")
    (wave, *_) = ttir.run(TEXT.replace("return %1", "return %0"), [X], backend="cpu")
    with pytest.raises(AssertionError, match="hint: .*1.05") as caught:
        assert_close(SCALED, wave)
    assert all(line in str(report) for line in str(caught.value).splitlines())


def test_assert_close_follows_the_types_and_the_limits() -> None:
    slightly = WAVE * np.float32(1.001)
    assert_close(slightly, ttir.Tensor(WAVE, "bf16"))
    assert_close(slightly, WAVE, accumulated=True)
    assert_close(SCALED, WAVE, rtol=0.06)
    assert_close([WAVE, WAVE], WAVE)
    for actual, golden, words in [
        (slightly, WAVE, "relative L2 error"),
        ([1, 2], [1, 3], "1 element is out of tolerance"),
        (WAVE.T, WAVE, r"the shape is \[8, 4\]"),
        ([WAVE, SCALED], WAVE, "on device 1"),
        ([WAVE] * 2, [WAVE] * 3, "2 devices"),
    ]:
        with pytest.raises(AssertionError, match=words):
            assert_close(actual, golden)


@pytest.fixture
def ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


LONG_JOBS: dict[str, Callable[[ttir.Builder, ttir.Module], object]] = {
    "golden": lambda b, _: b.golden(b.outputs[0]),
    "run": lambda _, module: ttir.run(module, backend="reference"),
    "check": lambda _, module: ttir.check(module, backend="cpu"),
}


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("job", LONG_JOBS)
def test_long_work_lets_another_thread_press_ctrl_c(job: str) -> None:
    """If the job held the GIL or ignored the signal, it would reach its last op."""
    reached: list[Any] = []
    last = ttir.Op.register(f"test.ends_{job}")
    last.set_attr("golden", lambda x: reached.append(x) or x)  # type: ignore[func-returns-value]
    b = ttir.Builder("reference")
    y = x = b.input((128, 128))
    for _ in range(3000):
        y = b.matmul(b.tanh(y), x)
    module = b.finish(b.build_generic(last.name, [y.type], [y]))
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        LONG_JOBS[job](b, module)
    assert not reached and b.golden(x).shape == (128, 128)


def test_a_chip_is_chosen_by_keyword() -> None:
    text = """func.func @main(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
      %0 = "ttir.matmul"(%x, %x) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
      return %0 : tensor<1x1xf32>
    }"""
    x = [np.full((1, 1), 33.0, np.float32)]
    lofi = ttir.run(text, x, chip="wormhole", fidelity="lofi")
    assert np.asarray(lofi[0]).item() == 33 * 32
    assert ttir.check(text, x, actual=lofi, fidelity="lofi")
    assert not ttir.check(text, x, actual=lofi, chip="ideal")
    with pytest.raises(ValueError, match="blackhole"):
        ttir.run(text, x, chip="grayskull")


def test_the_adapter_the_threads_and_a_profile_are_chosen(tmp_path: Path) -> None:
    b = ttir.Builder("cpu")
    module = b.finish(b.sin(b.input((4,)), loc="wave"))
    assert ttir.run(module, threads=1, profile=tmp_path / "run.json") == ttir.run(module, backend="cpu")
    assert "ttir.sin" in {
        event["name"] for event in json.loads((tmp_path / "run.json").read_text())["traceEvents"]
    }
    with pytest.raises(ttir.Error, match="there is no adapter 'abacus'"):
        ttir.check(module, adapter="abacus", profile=tmp_path / "check.json")
    assert not (tmp_path / "check.json").exists()
    with pytest.raises(ttir.Error, match="there is no adapter '99'"):
        ttir.Builder(adapter=99)
    with pytest.raises(ValueError, match="must end in .json"):
        ttir.run(module, profile=tmp_path / "module.mlir")
    with pytest.raises(ValueError, match="threads must be 1 or more"):
        ttir.run(module, threads=0)
