"""`ttir.precision`, and checkpoints as inputs."""

import json
from pathlib import Path

import numpy as np
import pytest

import ttir

LAYER = """!x = tensor<8x32xbf16>
!w = tensor<32x32xbf16>
func.func @main(%x: !x {ttir.name = "x"}, %w: !w {ttir.name = "l__self___fc_weight"}) -> !x {
  %0 = "ttir.matmul"(%x, %w) : (!x, !w) -> !x loc("<fc>")
  return %0 : !x
}"""
X, W = (np.random.default_rng(0).standard_normal((rows, 32), np.float32) for rows in (8, 32))


def test_a_plan_from_a_checkpoint_and_a_prompt_holds_when_it_is_run(tmp_path: Path) -> None:
    np.savez(tmp_path / "weights.npz", **{"fc.weight": W})
    inputs = [tmp_path / "weights.npz", {"x": X}]
    with pytest.warns(UserWarning, match="gives arguments of @main"):
        report = ttir.precision(LAYER, inputs, chip="wormhole", target_pcc=0.999, round_inputs=True)
    assert report and report.planned is not None
    with pytest.warns(UserWarning, match="gives arguments of @main"):
        (found,) = ttir.run(report.planned, inputs, chip="wormhole", round_inputs=True)
    assert report.overrides == {"fc.weight": "bfp_bf8"} and report.ops[0]["share"] == 1
    error = np.linalg.norm(np.array(found.tolist()) - X @ W) / np.linalg.norm(X @ W)
    assert report.predicted["rel_l2"] == pytest.approx(error, rel=0.1)
    assert "the plan meets a PCC of 0.999" in repr(report)
    assert report._repr_html_().startswith("<iframe") and "<fc>" not in report._repr_html_()
    report.save(tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_bytes())["weights"] == report.weights


def test_a_target_out_of_reach_is_false_and_misuse_is_explained() -> None:
    report = ttir.precision(LAYER, [X, W], chip="blackhole", target_rel_l2=1e-6, round_inputs=True)
    assert not report and report.planned is None and report.overrides == {}
    with pytest.raises(ValueError, match=r"\.json or \.html"):
        report.save("report.xml")
    with pytest.raises(ValueError, match="above 0"):
        ttir.precision(LAYER, target_pcc=99)
    with pytest.raises(ttir.Error, match="round-inputs"):
        ttir.precision(LAYER, [X, W], chip="blackhole")
