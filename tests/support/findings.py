"""Runs tests/programs/findings.cpp, and reads what d3dsan says of it."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.launching import built
from tools import runtimes

SOURCE = runtimes.ROOT / "tests/programs/findings.cpp"
MESSAGE = re.compile(r"^(?:D3D1[012]|DXGI) ([A-Z]+): .* \[ [A-Z_]+ \1 #\d+: (\w*)\]$", flags=re.M)


@dataclass
class Report:
    status: int
    stdout: str
    stderr: str
    findings: list[dict[str, Any]]

    @property
    def names(self) -> list[str]:
        """Those of the terminal, which must be those of the file."""
        printed = [name for _, name in MESSAGE.findall(self.stderr)]
        assert printed == [finding["name"] for finding in self.findings], self.stderr
        return printed


def report_of(
    runtime: runtimes.Runtime, steps: str, *options: str | Path, program: str = "findings", **variables: str
) -> Report:
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
        command = ["--json", file.name, *options, built(program), *steps.split()]
        result = runtime.layered(*command, variables=variables)
        return Report(result.returncode, result.stdout, result.stderr, [json.loads(line) for line in file])


def line_of(mark: str) -> int:
    (number,) = [i for i, line in enumerate(SOURCE.read_text().splitlines(), 1) if line.endswith(f"// {mark}")]
    return number


def place_of(mark: str) -> str:
    return f"{SOURCE.name}:{line_of(mark)}"


def d3dsan(*arguments: str | Path) -> runtimes.Result:
    return subprocess.run([runtimes.LAUNCHER, *arguments], capture_output=True, text=True, timeout=60)
