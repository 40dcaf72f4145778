"""Installed outside the checkout, d3dsan runs a program."""

import os
import subprocess

import pytest
from support.launching import built, needs_extras

from tools.runtimes import BUILD, ROOT


def shell(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_finds_the_mistake(runtime, *launcher):
    result = runtime.run([*launcher, "run", built("process"), "mistake", "echo", "ran"])
    assert (result.returncode, result.stdout) == (1, "ran\n"), result.stderr
    assert "VSSetShader" in result.stderr


def test_cmake_install_reached_through_a_link(dxvk, tmp_path):
    shell("cmake", "--install", BUILD, "--prefix", tmp_path / "opt")
    (tmp_path / "link").symlink_to(tmp_path / "opt/bin/d3dsan")
    assert_finds_the_mistake(dxvk, tmp_path / "link")


@needs_extras
@pytest.mark.parametrize("kind", ["DEB", "TGZ", "ZIP"])
def test_a_package(dxvk, tmp_path, kind):
    shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", kind, "-B", tmp_path)
    (package,) = tmp_path.glob("d3dsan*")
    root = tmp_path / "unpacked"
    root.mkdir()
    if kind == "DEB":
        assert "libstdc++6" in shell("dpkg-deb", "--field", package, "Depends")
        shell("dpkg-deb", "--extract", package, root)
    else:
        shell("cmake", "-E", "tar", "xf", package, cwd=root)
    (launcher,) = root.glob("*/bin/*")
    assert (launcher.parent.parent / "lib/d3dsan/x86/d3dsan.dll").exists()
    assert_finds_the_mistake(dxvk, *(["wine"] if kind == "ZIP" else []), launcher)


@pytest.mark.skipif(not os.environ.get("D3DSAN_SLOW_TESTS"), reason="builds from nothing; set D3DSAN_SLOW_TESTS=1")
def test_built_from_a_git_url(dxvk, tmp_path):
    source = tmp_path / "source"
    shell("git", "clone", "--depth", "1", ROOT.as_uri(), source)
    shell(source / "dev", "build")
    shell("cmake", "--install", source / "build", "--prefix", tmp_path / "opt")
    source.rename(tmp_path / "gone")
    assert_finds_the_mistake(dxvk, tmp_path / "opt/bin/d3dsan")
