"""Tensor files that are in the way of an output, or that shrink."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

import ttir


@pytest.fixture
def case(tmp_path: Path) -> Path:
    b = ttir.Builder("cpu")
    b.finish(b.neg(b.input((256, 256))))
    b.save(tmp_path)
    return tmp_path


def test_nothing_is_saved_over_an_input(case: Path) -> None:
    module, tensors = case / "module.mlir", case / "module.safetensors"
    for link in "0000-neg.safetensors", "report.json":
        (case / link).hardlink_to(tensors)
    b = ttir.Builder.parse(module, tensors, backend="cpu")
    report = ttir.check(module, actual=tensors, backend="cpu")
    for save, path in (b.save, case), (next(b.split()).save, case), (report.save, case / "report.json"):
        with pytest.raises(ttir.Error, match="module.safetensors would be replaced"):
            save(path)
    assert tensors.stat().st_nlink == 3


def run_after_loading(case: Path, code: str) -> subprocess.CompletedProcess[str]:
    start = (
        "import mmap, os, ttir; b = ttir.Builder.parse('module.mlir', 'module.safetensors', backend='cpu')"
    )
    command = [sys.executable, "-X", "faulthandler", "-c", f"{start}; {code}"]
    return subprocess.run(command, cwd=case, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot shrink there")
def test_a_file_that_shrinks_is_named(case: Path) -> None:
    ended = run_after_loading(case, "os.truncate('module.safetensors', 0); b.save('copy')")
    assert ended.returncode == 2 and ended.stderr.startswith("error: module.safetensors: the file shrank")
    assert not list(case.glob("copy/module.*"))


@pytest.mark.skipif(sys.platform == "win32", reason="a mapped file cannot shrink there")
def test_another_bus_error_reaches_the_earlier_handler(case: Path) -> None:
    code = "f = open('module.mlir', 'r+b'); pages = mmap.mmap(f.fileno(), 0); f.truncate(0); pages[0]"
    ended = run_after_loading(case, code)
    assert ended.returncode == -signal.SIGBUS and ended.stderr.startswith("Fatal Python error: Bus error")
