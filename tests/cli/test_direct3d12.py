"""The two-queue example, Developer Mode and --remove-device-at."""

import functools

import pytest

from tools import runtimes

VKD3D = runtimes.RUNTIMES["vkd3d"]


@functools.cache
def program(name):
    runtimes.build(name)
    return runtimes.program_path(name)


def test_the_two_queue_example_is_silent_and_unchanged():
    example = program("examples_d3d12_two_queues")
    bare, layered = VKD3D.bare(example), VKD3D.layered("--fail-on", "warning", example)
    assert (bare.returncode, bare.stdout) == (0, "last pixel: 0xff0000e8\n")
    assert (layered.returncode, layered.stdout, layered.stderr) == (0, bare.stdout, "")


def test_the_two_queue_example_recovers_from_removal():
    result = VKD3D.layered("--fail-on", "warning", "--remove-device-at", "10", program("examples_d3d12_two_queues"))
    assert (result.returncode, result.stdout) == (0, "the device was removed in frame 10\nlast pixel: 0xff0000e8\n")
    assert "DEVICE_REMOVAL_PROCESS_NOT_AT_FAULT" in result.stderr


def test_a_direct3d11_device_is_removed_once(runtime):
    result = runtime.layered("--remove-device-at", "1", program("programs_device_loss"), "present")
    assert result.stdout.splitlines() == ["shown removed removed 887a0005 887a0005", "shown shown shown 0 0"]
    assert result.returncode == 0


@pytest.mark.parametrize(
    ("options", "arguments", "results"),
    [([], [], "0 80004002"), (["--developer-mode"], [], "0 0"), ([], ["registry"], "0 0")],
)
def test_features_need_developer_mode(options, arguments, results):
    result = VKD3D.layered(*options, program("programs_device_loss"), "gate", *arguments)
    assert (result.returncode, result.stdout.strip()) == (0, results)
    assert ("need Developer Mode" in result.stderr) == (results != "0 0")
