"""Measures what `d3dsan run` adds to the start of a small program, with a cold wineserver.

./dev startup
"""

import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tools import runtimes

ROUNDS = 15


def cold_seconds(command: runtimes.Command, environment: dict[str, str]) -> float:
    start = time.perf_counter()
    # Python's own timeout would wait in steps of 50 ms.
    subprocess.run(
        ["timeout", "60", *command], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
    )
    seconds = time.perf_counter() - start
    subprocess.run(["wineserver", "-k"], env=environment)
    subprocess.run(["wineserver", "-w"], env=environment)
    return seconds


def main() -> None:
    runtime = runtimes.RUNTIMES["dxvk"]
    program: runtimes.Command = [runtimes.program("programs_process"), "mask"]
    with ExitStack() as stack:
        stack.enter_context(runtimes.virtual_display())
        # A copy, whose server nothing else is using.
        prefix = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "prefix"
        subprocess.run(["cp", "-a", runtimes.CACHE / runtime.prefix, prefix], check=True)
        environment = runtime.environment() | {"WINEPREFIX": str(prefix)}
        bare, layered = [], []
        for _ in range(ROUNDS):
            bare.append(cold_seconds(["wine", *program], environment))
            layered.append(cold_seconds([runtimes.LAUNCHER, "run", *program], environment))
    medians = statistics.median(bare), statistics.median(layered)
    for name, (without, with_layer) in {"median": medians, "fastest": (min(bare), min(layered))}.items():
        print(
            f"{name} of {ROUNDS}: wine {without:.3f} s, d3dsan run {with_layer:.3f} s, {with_layer / without - 1:+.1%}"
        )


if __name__ == "__main__":
    main()
