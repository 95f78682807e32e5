"""The type stubs that are generated from the registry."""

import subprocess
import sys
from pathlib import Path

import ttir

GENERATOR = Path(__file__).parents[1] / "generate_stubs.py"


def test_the_stubs_are_current() -> None:
    # In a process of its own, since other tests expose ops. With -P it imports the installed package.
    subprocess.run([sys.executable, "-P", GENERATOR, "--check"], check=True)


def test_the_package_ships_them() -> None:
    names = {path.name for path in Path(ttir.__file__).parent.iterdir()}
    assert {"py.typed", "_native.pyi", "_op_methods.pyi", "ops.pyi"} <= names
