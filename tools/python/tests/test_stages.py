"""Texts that hold several versions of a module."""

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
