"""The commands that the wheel installs."""

import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

SCRIPTS = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]["scripts"]
MODULE = """
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "ttir.exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}"""


def command(name: str, *arguments: object) -> list[str]:
    """What an installer's script does for the entry point `name`."""
    module, function = SCRIPTS[name].split(":")
    script = f"import sys; from {module} import {function}; sys.exit({function}())"
    return [sys.executable, "-c", script, *map(str, arguments)]


def run(name: str, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(name, *arguments), input=stdin, capture_output=True, text=True, check=False)


def test_ttir_opt() -> None:
    printed = run("ttir-opt", "--mlir-print-op-generic", stdin=MODULE)
    assert (printed.returncode, '"func.return"(%0)' in printed.stdout) == (0, True)
    refused = run("ttir-opt", stdin="}")
    assert (refused.returncode, refused.stderr[:19]) == (1, "<stdin>:1:1: error:")


def test_ttir_exit_statuses(tmp_path: Path) -> None:
    good, other = tmp_path / "good.mlir", tmp_path / "other.mlir"
    good.write_text(MODULE)
    other.write_text(MODULE.replace("exp", "neg"))
    for against, status in (good, 0), (other, 1), (tmp_path / "absent.mlir", 2):
        assert run("ttir", "check", good, "--against", against, "--backend=cpu").returncode == status
    assert "Usage: ttir " in run("ttir", "--help").stdout


def test_the_package_runs_as_ttir() -> None:
    assert "ttir.add" in subprocess.check_output([sys.executable, "-m", "ttir", "ops"], text=True)


def test_a_closed_pipe_is_silent() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run(command("ttir", "ops"), stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert finished.stderr == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_a_command_at_once(tmp_path: Path) -> None:
    os.mkfifo(fifo := tmp_path / "input.mlir")
    # A test runner in the background passes on an ignored SIGINT; a handler is reset to the default.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command("ttir-opt", fifo), stderr=subprocess.PIPE) as process:
        signal.signal(signal.SIGINT, handler)
        with fifo.open("w"):  # Returns once the command is reading.
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == -signal.SIGINT
