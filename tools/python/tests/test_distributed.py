"""Checks on a local Ray instance."""

import os
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from local_ray import local_ray

import ttir
from ttir import distributed
from ttir.distributed import _cluster, _team

MODEL = """func.func @main(%x: tensor<4xf32>, %cache: tensor<1x1x2x1xf32>) -> tensor<4xf32> {
  %wave = "ttir.sin"(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("wave")
  %sorted:2 = "ttir.sort"(%wave) : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi32>)
  %token = "ttir.ones"() <{shape = array<i32: 1, 1, 1, 1>}> : () -> tensor<1x1x1x1xf32>
  "ttir.fill_cache"(%cache, %token) <{batch_offset = 0 : i32}> : (tensor<1x1x2x1xf32>, tensor<1x1x1x1xf32>) -> ()
  %last = "ttir.neg"(%sorted#0) : (tensor<4xf32>) -> tensor<4xf32>
  return %last : tensor<4xf32>
}"""
X, CACHE = np.array([3, 1, 2, 0], np.float32), np.zeros((1, 1, 2, 1), np.float32)
RESULT = -np.sort(np.sin(X))


@pytest.fixture(scope="module")
def cluster() -> Iterator[Any]:
    # It is nested so that it travels by value: the workers cannot import this file.
    def define_ops() -> None:
        import ray

        def crash(x: Any, lives: str) -> Any:
            """Kills its worker once for each file in the folder `lives`."""
            for life in Path(lives).iterdir():
                life.unlink()
                os._exit(1)
            return x

        def needs_gpu(x: Any) -> Any:
            assert ray.get_gpu_ids(), "the task has no GPU"
            return x

        def describe(x: Any) -> Any:
            """Fails, with the worker's process and the threads of its pool in the message."""
            threads = [path.read_text().strip() for path in Path("/proc/self/task").glob("*/comm")]
            raise RuntimeError(f"<{os.getpid()} {threads.count('ttir')}>")

        ttir.Op.register("worker.describe").set_attr("golden", describe)
        ttir.Op.register("worker.crash").set_attr("golden", crash)
        ttir.Op.register("worker.needs_gpu").set_attr("golden", needs_gpu)

    with local_ray(gpus=1, setup=define_ops) as ray:
        yield ray


@pytest.fixture
def model(cluster: Any, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Its path is relative, so that the workers, which stay in their own folder, cannot open it."""
    monkeypatch.chdir(tmp_path)
    Path("models/deep").mkdir(parents=True)
    (path := Path("models/a.mlir")).write_text(MODEL)
    return path


def with_last_op(model: Path, name: str, attributes: str = "") -> Path:
    path = model.with_name(f"{name}.mlir")
    path.write_text(MODEL.replace('"ttir.neg"(%sorted#0)', f'"{name}"(%sorted#0) {attributes}'))
    return path


def test_models_give_one_report_in_order(model: Path) -> None:
    Path("models/deep/b.mlir").write_text(MODEL.replace("ttir.sin", "ttir.cos"))
    Path("models/broken.mlir").write_text("func.func {")
    report = distributed.check(["models", "missing.mlir"], backend="cpu", seed=5)
    files = report.to_dict()["files"]
    assert [(Path(file["file"]).name, file["passed"]) for file in files] == [
        ("a.mlir", True),
        ("broken.mlir", False),
        ("b.mlir", True),
        ("missing.mlir", False),
    ]
    assert "broken.mlir:1:" in files[1]["error"] and "cannot read" in files[3]["error"]
    assert str(report).endswith("4 modules: 2 passed, 0 failed, 2 could not be checked")
    alone = ttir.check(model, backend="cpu", seed=5)
    assert report.checks[: len(alone.checks)] == alone.checks


def test_files_and_folders_travel_to_the_workers(model: Path) -> None:
    Path("dump/program_0").mkdir(parents=True)
    np.savez("inputs.npz", X, CACHE)
    np.save("dump/program_0/device_output_0.npy", RESULT * np.float32(1.1))
    report = distributed.check(model, "inputs.npz", actual="dump", backend="cpu")
    assert not report
    assert report.to_dict() == ttir.check(model, "inputs.npz", actual="dump", backend="cpu").to_dict()
    assert distributed.check(model, [X, CACHE], actual=[RESULT], backend="cpu")

    np.savez("wrong.npz", CACHE)
    error = distributed.check(model, "wrong.npz", backend="cpu").to_dict()["files"][0]["error"]
    assert "wrong.npz" in error and tempfile.gettempdir() not in error


def test_a_folder_holds_the_twins(model: Path) -> None:
    Path("after").mkdir()
    Path("after/a.mlir").write_text(MODEL.replace("ttir.neg", "ttir.abs"))
    assert distributed.check("models", against="models", backend="cpu")
    assert distributed.check("models", against="after", backend="cpu").failures[-1]["value"] == "%last"


@pytest.mark.parametrize("limits", [{}, {"atol": 0.0}])
def test_ops_are_reported_as_in_their_model(model: Path, limits: dict[str, Any]) -> None:
    def sites(report: ttir.Report) -> list[list[Any]]:
        fields = "file", "function", "value", "op", "loc", "line", "result", "passed", "rel_l2"
        return [[check[field] for field in fields] for check in report.checks]

    spread = distributed.check(model, [X, CACHE], per_op=True, backend="cpu", **limits)
    assert sites(spread) == sites(ttir.check(model, [X, CACHE], backend="cpu", **limits))
    assert [check["value"] for check in spread.checks] == [
        "%wave",
        "%sorted#0",
        "%sorted#1",
        "%token",
        "%cache.1",
        "%last",
    ]


def test_a_lost_worker_is_replaced(model: Path) -> None:
    (lives := Path("lives").absolute()).mkdir()
    crashing = with_last_op(model, "worker.crash", f'{{lives = "{lives.as_posix()}"}}')
    (lives / "1").touch()
    assert distributed.check(crashing, backend="cpu") and not any(lives.iterdir())

    (lives / "1").touch()
    lost, spared = distributed.check([crashing, model], backend="cpu", max_retries=0).to_dict()["files"]
    assert "the worker was lost" in lost["error"] and spared["passed"]


def test_gpus_are_asked_for(model: Path) -> None:
    path = with_last_op(model, "worker.needs_gpu")
    assert "the task has no GPU" in str(distributed.check(path, backend="cpu"))
    assert distributed.check(path, backend="cpu", num_gpus=1)
    with pytest.raises(ttir.Error, match="no node of the cluster has 3 CPUs and 1 GPUs"):
        distributed.check(model, backend="gpu", num_cpus=3)


def test_bad_usage_is_refused_at_once(model: Path) -> None:
    with pytest.raises(TypeError, match="tolerance"):
        distributed.check(model, tolerance=1)
    with pytest.raises(ValueError, match="per_op"):
        distributed.check(model, per_op=True, against=model)
    with pytest.raises(ttir.Error, match=r"no \.mlir file"):
        distributed.check("models/deep")


def test_no_task_that_has_ended_is_cancelled(model: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    cancelled: list[object] = []
    monkeypatch.setattr("ray.cancel", cancelled.append)
    assert distributed.check([model, model], backend="cpu") and not cancelled


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_a_gpu_s_worker_lives_on_and_a_task_keeps_to_its_cores(model: Path) -> None:
    def described(**asked: Any) -> list[int]:
        report = distributed.check(with_last_op(model, "worker.describe"), backend="cpu", **asked)
        return [int(number) for number in re.findall(r"<(\d+) (\d+)>", str(report))[0]]

    process, _ = described(num_gpus=1)
    described(num_gpus=1)
    assert Path(f"/proc/{process}").exists()
    # The job's own thread has the pool's name too.
    assert [described(num_cpus=cores)[1] for cores in (0.5, 2)] == [2, 3]


def test_a_task_keeps_to_the_gpu_that_it_was_given(monkeypatch: pytest.MonkeyPatch) -> None:
    def device(backend: str, gpus: list[Any], adapter: Any = None) -> dict[str, Any]:
        return _cluster.device_for({"backend": backend, "adapter": adapter}, gpus)

    nvidia, intel, software = 0x10DE, 0x8086, (False, 0x10005, None)
    cards = [(True, nvidia, "0000:af:00.0"), (True, nvidia, "0000:3b:00.0"), (True, intel, "0000:00:02.0")]
    monkeypatch.setattr(_cluster, "node_adapters", lambda: [*cards, software])
    assert (device("gpu", [0]), device("auto", ["1"])) == ({"adapter": 1}, {"adapter": 0})
    assert device("auto", []) == {"backend": "cpu"}
    assert device("gpu", []) == device("cpu", [0]) == device("auto", [0], "Arc") == {}
    for unknown in 2, "GPU-8f2a":
        with pytest.raises(ttir.Error, match="give adapter"):
            device("gpu", [unknown])
    monkeypatch.setattr(_cluster, "node_adapters", lambda: [software])
    assert device("gpu", [3]) == {"adapter": None}


def with_notices(function: Any, *args: Any, **kwargs: Any) -> tuple[Any, set[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return function(*args, **kwargs), {str(it.message) for it in caught if it.category is UserWarning}


def test_a_bisection_gives_the_local_report(model: Path) -> None:
    Path("dumps").mkdir()
    texts = [MODEL.replace('"wave"', f'"wave{number}"') for number in range(7)]
    texts[4:] = [text.replace("ttir.neg", "ttir.abs") for text in texts[4:]]
    texts[3] = texts[3].replace("ttir.sin", "ttir.sinus")
    for number, text in enumerate(texts):
        Path(f"dumps/{number}_pass.mlir").write_text(text)
    np.save("arg0.npy", X)
    np.savez("wrong.npz", CACHE)
    for inputs, first_bad in (["arg0.npy", {"arg1": CACHE}], 4), ("wrong.npz", None):
        (spread, notices), (alone, expected) = (
            with_notices(bisect, "dumps", inputs, backend="cpu", draws=1, output="pair")
            for bisect in (distributed.bisect, ttir.bisect)
        )
        assert (spread.to_dict(), str(spread), notices) == (alone.to_dict(), str(alone), expected)
        assert spread.first_bad == first_bad
    with pytest.raises(ValueError, match="there is no backend"):
        distributed.bisect("dumps", backend="tpu")


def test_a_study_gives_the_local_report(model: Path) -> None:
    path = Path("layers.mlir")
    path.write_text((Path(__file__).parents[3] / "examples/precision.mlir").read_text())
    (spread, notices), (alone, expected) = (
        with_notices(precision, path, backend="cpu", target_pcc=0.9999)
        for precision in (distributed.precision, ttir.precision)
    )
    assert (spread.to_dict(), repr(spread), notices) == (alone.to_dict(), repr(alone), expected)
    assert str(spread.planned) == str(alone.planned) != "None"
    spread.save("report.html")
    assert Path("report.html").read_text().startswith("<!")
    with pytest.raises(ttir.Error, match="no weights"):
        distributed.precision(path, chip="ideal", target_pcc=0.9, workers=1)


def test_a_run_is_claimed_once_and_a_lost_one_is_given_up(
    cluster: Any, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(_team, "LEAST_PATIENCE_SECONDS", 0)
    board = cluster.remote(num_cpus=0)(_team.Board).remote()
    cluster.get(board.figures.remote(""))
    first, second = _team.Member(board), _team.Member(board)
    assert first.claim("done") and first.claim("lost") and not second.claim("done")
    first.publish("done", [0.1])
    assert (second.wait_for("done"), second.wait_for("lost")) == ([0.1], None)
    cluster.get(board.end.remote())
    with pytest.raises(_team.StudyEnded):
        second.claim("late")
