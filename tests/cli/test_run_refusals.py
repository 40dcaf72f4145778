"""d3dsan's own failures: one line, status 125, and nothing started."""

import os
import struct

import pytest
from support.launching import DIST, assert_refused, built

from tools.runtimes import LAUNCHER


def with_machine(image, machine):
    offset = struct.unpack_from("<I", image, 0x3C)[0] + 4
    return image[:offset] + struct.pack("<H", machine) + image[offset + 2 :]


FILES = {
    "empty": (lambda image: b"", "not a Windows program"),
    "text": (lambda image: b"#!/bin/sh\n", "not a Windows program"),
    "elf": (lambda image: LAUNCHER.read_bytes()[:4096], "Linux program"),
    "dos": (lambda image: b"MZ" + bytes(200), "not a 32- or 64-bit Windows program"),
    "dll": (lambda image: (DIST / "lib/d3dsan/x64/dxgidebug.dll").read_bytes(), "DLL"),
    "headers only": (lambda image: image[:100], "truncated"),
    "half": (lambda image: image[:8192], "truncated"),
    "wild offset": (lambda image: image[:0x3C] + b"\xff" * 4 + image[0x40:], "truncated"),
    "arm": (lambda image: with_machine(image, 0xAA64), "ARM64"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_that_is_no_program(dxvk, tmp_path, kind):
    make, reason = FILES[kind]
    path = tmp_path / "game.exe"
    path.write_bytes(make(built("process").read_bytes()))
    assert_refused(dxvk.layered(path), str(path), reason)


def test_a_path_that_is_no_file(dxvk, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert_refused(dxvk.layered(tmp_path / "gone\n\x1b.exe"), "gone\\x0a\\x1b.exe", "No such file")
    assert_refused(dxvk.layered(tmp_path), "directory")
    assert_refused(dxvk.layered(tmp_path / "pipe"), "not a regular file")


@pytest.mark.parametrize(
    "options, phrase",
    [
        ("--frobnicate", "unknown option --frobnicate"),
        ("-x", "unknown option -x"),
        ("--fail-on sometimes", "'sometimes' is not error, warning or never"),
        ("--timeout 0", "above 0"),
        ("--timeout soon", "soon"),
        ("--feature-mask 0x18", "exclude each other"),
        ("--feature-mask always-discard,never-discard", "exclude each other"),
        ("--feature-mask 0x21", "0x20 name no feature"),
        ("--feature-mask 0x100000001", "0x100000000 name no feature"),
        ("--feature-mask flsh", "'flsh' is neither a number nor one of flush"),
        ("--discard-seed -1", "--discard-seed: '-1'"),
        ("--remove-device-at 1.5", "--remove-device-at: '1.5'"),
        ("--frames 5-2", "ends before it begins"),
    ],
)
def test_a_bad_option(dxvk, options, phrase):
    assert_refused(dxvk.layered(*options.split(), built("process")), phrase)


def test_an_incomplete_command(dxvk):
    assert_refused(dxvk.run([LAUNCHER]), "a command is needed")
    assert_refused(dxvk.run([LAUNCHER, "game.exe"]), "unknown command 'game.exe'")
    assert_refused(dxvk.run([LAUNCHER, "run"]), "program is required")
    assert_refused(dxvk.run([LAUNCHER, "run", "--json"]), "--json")


@pytest.mark.parametrize(
    "variables, phrase",
    [
        ({"WINE": "/nonexistent/wine"}, "WINE is '/nonexistent/wine'"),
        ({"PATH": "/nonexistent"}, "install wine"),
        ({"PATH": "/nonexistent", "WINE": "/bin/true", "DISPLAY": "", "WAYLAND_DISPLAY": ""}, "Xvfb"),
        ({"WINE": "/bin/true"}, "did not start (status 0)"),
        ({"TMPDIR": "/nonexistent"}, "temporary folder in /nonexistent"),
        ({"D3DSAN_OPTIONS": "--gaurd-maps"}, "D3DSAN_OPTIONS: '--gaurd-maps' is not an option"),
    ],
)
def test_an_environment_that_cannot_work(dxvk, variables, phrase):
    assert_refused(dxvk.layered(built("process"), variables=variables), phrase)


def test_a_prefix_of_the_wrong_bitness(dxvk, tmp_path):
    (tmp_path / "system.reg").write_text("WINE REGISTRY Version 2\n\n#arch=win32\n")
    variables = {"WINEPREFIX": str(tmp_path)}
    assert_refused(dxvk.layered(built("process"), variables=variables), "32-bit programs only")
    (tmp_path / "system.reg").write_text("WINE REGISTRY Version 2\n\n#arch=win64\n")
    (tmp_path / "old.exe").write_bytes(with_machine(built("process").read_bytes(), 0x14C))
    assert_refused(dxvk.layered(tmp_path / "old.exe", variables=variables), "install wine32")


def test_help_and_version(dxvk):
    for arguments, phrase in {"--version": "d3dsan 0.", "--help": "doctor", "run --help": "--feature-mask"}.items():
        result = dxvk.run([LAUNCHER, *arguments.split()])
        assert (result.returncode, result.stderr) == (0, "")
        assert phrase in result.stdout
