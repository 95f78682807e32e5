"""The Python blocks of the manual run, and so do the tests that they define."""

import importlib.util
import re
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[3]

UNUSABLE = "ray" if importlib.util.find_spec("torch_mlir") else "ray|torch"
OUT_OF_REACH = re.compile(f"^import ({UNUSABLE})$", re.MULTILINE)
"""Such a block needs a cluster, or an extra that is too large for CI, so it is only compiled."""


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/python.md",
        "docs/python-ray.md",
        "docs/python-tt-mlir.md",
        "docs/bisect.md",
        "docs/precision.md",
    ],
)
def test_the_blocks_run(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    names: dict[str, Any] = {}
    for block in blocks:
        code = compile(block, page, "exec")
        if not OUT_OF_REACH.search(block):
            exec(code, names)  # noqa: S102
    for name, test in names.items():
        if name.startswith("test_"):
            test()
