"""Times the way from a finding to the user, on generated programs in which every finding has a function of its own.

Each program runs once under Wine. What its layer sent is then played back to the launcher, which is so timed alone.
"""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tools import runtimes

SIZES = (10, 1_000, 10_000)
ROUNDS = 2
ITEMS_IN_FILE = 100
COMPILER = "x86_64-w64-mingw32-g++-posix"

PROGRAM = """#include <d3d11.h>
ID3D11Device* device;
ID3D11DeviceContext* context;
const D3D11_BUFFER_DESC desc{16, D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER};
char mode;
void draw_frame();
void nest(int depth) { depth ? nest(depth - 1) : draw_frame(); }
int main(int, char** arguments) {
  mode = arguments[1][0];
  D3D11CreateDevice(0, D3D_DRIVER_TYPE_HARDWARE, 0, 0, 0, 0, D3D11_SDK_VERSION, &device, 0, &context);
  nest(5);
  context->Release();
  device->Release();
}
"""
ITEM = """void draw_item_{}() {{
  ID3D11Buffer* buffer;
  device->CreateBuffer(&desc, 0, &buffer);
  if (mode == 'm') context->IASetIndexBuffer(buffer, DXGI_FORMAT_R16_UINT, 0);
  if (mode != 'l') buffer->Release();
}}
"""
# Stand-ins for Wine, which is started as: wine INJECTOR run FOLDER PROGRAM...
RECORDER = '#!/bin/sh\nwine "$@"\nrm -rf "$RECORDING"\ncp -rl "$3/channel" "$RECORDING"\n'
PLAYER = '#!/bin/sh\nln "$RECORDING"/* "$3/channel"\necho 0 >"$3/status"\n'


def source_of(size: int) -> str:
    starts = range(0, size, ITEMS_IN_FILE)
    text = PROGRAM
    for start in starts:
        items = range(start, min(start + ITEMS_IN_FILE, size))
        text += f'#line 1 "engine/render/pass_{start}.cpp"\nnamespace engine::pass_{start} {{\n'
        text += "".join(map(ITEM.format, items))
        text += "void draw() {\n" + "".join(f"  draw_item_{item}();\n" for item in items) + "}}\n"
    return text + "void draw_frame() {\n" + "".join(f"  engine::pass_{start}::draw();\n" for start in starts) + "}\n"


def build_program(size: int) -> Path:
    """It is kept, since the largest takes longer to compile than all the measurements together."""
    source = runtimes.BUILD / f"bench_reports/findings_{size}.cpp"
    program, text = source.with_suffix(".exe"), source_of(size)
    if not program.exists() or source.read_text() != text:
        source.parent.mkdir(exist_ok=True)
        program.unlink(missing_ok=True)
        source.write_text(text)
        subprocess.run([COMPILER, "-g", "-static", source, "-ld3d11", "-o", program], check=True)
    return program


def seconds(*arguments: str | Path, summary: str = "", variables: dict[str, str] | None = None) -> float:
    command: runtimes.Command = ["timeout", "900", runtimes.LAUNCHER, *arguments]
    environment = runtimes.RUNTIMES["dxvk"].environment() | (variables or {})
    # A pipe would stay open for as long as Wine's desktop lingers.
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        status = subprocess.call(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        elapsed = time.perf_counter() - start
        output.seek(0)
        ending = output.read()[-2000:]
    if status != 0 or summary not in ending[-100:]:
        raise RuntimeError(f"d3dsan ended with status {status}:\n{ending}")
    return elapsed


def measure(size: int, folder: Path) -> Iterator[tuple[str, float]]:
    program = build_program(size)
    recorder, player, report, known = (folder / name for name in ("record", "play", "report", "known.toml"))
    for script, text in ((recorder, RECORDER), (player, PLAYER)):
        script.write_text(text)
        script.chmod(0o755)

    def run(wine: Path, mode: str, *options: str | Path, **variables: str) -> float:
        variables |= {"WINE": str(wine), "RECORDING": str(folder / mode)}
        command: runtimes.Command = ["run", "--fail-on", "never", *options, program, mode]
        summary = "" if mode == "correct" else f" {size:,} "
        return min(seconds(*command, summary=summary, variables=variables) for _ in range(ROUNDS))

    yield "whole run, correct", run(recorder, "correct")
    yield "whole run, mistakes", run(recorder, "mistakes")
    yield "whole run, leaks", run(recorder, "leaks")
    yield "launcher, no source lines", run(player, "mistakes", LLVM_SYMBOLIZER_PATH=str(folder / "none"))
    yield "launcher", run(player, "mistakes")
    yield "launcher, leaks", run(player, "leaks")
    for option in ("--html", "--sarif", "--json"):
        yield f"launcher, `{option}`", run(player, "mistakes", option, report)
    yield "`d3dsan suppress`", min(seconds("suppress", report, "-o", known) for _ in range(ROUNDS))
    yield "launcher, `--suppress` with an entry for each", run(player, "mistakes", "--suppress", known)


def rows() -> Iterator[str]:
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(dict(measure(size, Path(folder))))
    yield "| milliseconds, by distinct findings |" + "".join(f" {size:,} |" for size in SIZES)
    yield "|---|" + "--:|" * len(SIZES)
    for name in columns[0]:
        yield f"| {name} |" + "".join(f" {1000 * column[name]:,.0f} |" for column in columns)
