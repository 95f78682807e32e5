"""Texts that hold several versions of a module."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import ttir

MODULE = "module {\n  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> { return %x : tensor<2xf32> }\n}\n"


def test_a_second_version_is_not_passed_over() -> None:
    for ours, theirs in (MODULE, MODULE * 2), (MODULE * 2, MODULE):
        with pytest.raises(ttir.Error, match="1  @f#2, line 5"):
            ttir.check(ours, against=theirs, backend="cpu")
    assert ttir.check(MODULE * 2, against=MODULE * 2, backend="cpu")


def test_the_dumps_of_a_pipeline_are_listed() -> None:
    with pytest.raises(ttir.Error, match="1  CSE, line 5"):
        ttir.run(f"// -----// IR Dump After CSE //----- //\n{MODULE}" * 2, backend="cpu")


SINE = """module {
  func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "ttir.sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
"""
COSINE = SINE.replace("sin", "cos")
LOG = f"1| MLIR Module shlo:\n{SINE}1| MLIR Module ttir:\n{SINE}1| MLIR Module ttnn:\n{COSINE}"


def test_a_stage_is_picked_by_its_number_or_its_name(tmp_path: Path) -> None:
    (path := tmp_path / "log").write_text(LOG)
    assert "ttir.cos" in str(ttir.Module.load(path, stage=2))
    assert "ttir.sin" in str(ttir.Module.parse(LOG, stage="ttir"))
    zeros = [np.zeros(2, np.float32)]
    assert np.asarray(ttir.run(path, zeros, stage="ttnn", backend="cpu")[0]).tolist() == [1, 1]
    assert not ttir.check(SINE, against=LOG, stage="ttnn", backend="cpu")
    with pytest.raises(ttir.Error, match="none is `vhlo`"):
        ttir.Module.parse(LOG, stage="vhlo")


def test_bisect_takes_a_log_or_modules_and_writes_a_reproducer(tmp_path: Path) -> None:
    for stages in LOG, [SINE, ttir.Module.parse(SINE), COSINE.encode()]:
        report = pickle.loads(pickle.dumps(ttir.bisect(stages, backend="cpu", output=tmp_path)))
        assert (report.verdict, report.first_bad, len(report.stages)) == ("failed", 2, 3)
        assert "ttir.cos(" in repr(report)
        pair = tmp_path / "before.mlir", tmp_path / "inputs.safetensors"
        assert ttir.check(*pair, against=tmp_path / "after.mlir", backend="cpu").verdict == "failed"
    # The sine and the cosine meet there.
    assert ttir.bisect(LOG, [np.full(2, np.pi / 4, np.float32)], backend="cpu")
    with pytest.raises(FileNotFoundError):
        ttir.bisect(tmp_path / "missing")
