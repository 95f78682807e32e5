"""`python -m ttir` is the `ttir` command."""

import sys

from ttir._commands import ttir

if __name__ == "__main__":
    sys.exit(ttir())
