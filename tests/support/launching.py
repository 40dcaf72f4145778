"""What the tests of the launcher share."""

import functools
from pathlib import Path

import pytest

from tools import runtimes

DIST = runtimes.BUILD / "dist"
WINE32 = runtimes.Runtime("wined3d", "prefix-wine32", variables={"WINE": str(runtimes.CACHE / "wine32/wine")})
AWKWARD_WORDS = [
    "a b",
    "",
    'say "hi"',
    "100%PATH%",
    "<&|>",
    "日本語",
    "back\\slash\\",
    "sp ace\\",
    "[x,y]",
    "--json",
    "run",
]

needs_extras = pytest.mark.skipif(
    not (DIST / "bin/d3dsan.exe").exists(),
    reason="a Debug build has no 32-bit layer or d3dsan.exe; set D3DSAN_EXTRAS=ON",
)
needs_wine32 = pytest.mark.skipif(
    not (runtimes.CACHE / WINE32.prefix).exists(), reason="no Wine for 32-bit programs; run tools/setup wine32"
)


@functools.cache
def built(name: str, tree: str = "win64") -> Path:
    """A program of tests/programs."""
    runtimes.build(f"programs_{name}", tree=runtimes.BUILD / tree)
    return runtimes.BUILD / tree / f"programs/programs_{name}.exe"


def assert_refused(result: runtimes.Result, *phrases: str) -> None:
    """d3dsan's own failure: status 125, and one line that names the cause."""
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (125, "", 1), result.stderr
    assert result.stderr.startswith("d3dsan: ")
    for phrase in phrases:
        assert phrase in result.stderr
