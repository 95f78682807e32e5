"""Assertions for tests."""

from ttir._native import _explain
from ttir._types import Array

__all__ = ["assert_close"]


def assert_close(
    actual: Array,
    golden: Array,
    *,
    accumulated: bool = False,
    low_fidelity: bool = False,
    pcc: float | None = None,
    rel_l2: float | None = None,
    atol: float | None = None,
    rtol: float | None = None,
) -> None:
    """Raise an `AssertionError` that explains the difference, if `ttir check` would fail `actual`.

    The default limits are those for one op, in the coarser of the two element types. `accumulated`
    takes those for a whole model. The other keywords are the flags of `ttir check`. Either side may
    be a list with an array for each device.
    """
    __tracebackhide__ = True
    limits = {"low_fidelity": low_fidelity, "pcc": pcc, "rel_l2": rel_l2, "atol": atol, "rtol": rtol}
    explanation = _explain(actual, golden, accumulated, limits)
    if explanation is not None:
        raise AssertionError(explanation)
