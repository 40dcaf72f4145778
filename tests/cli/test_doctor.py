import re

from tools.runtimes import LAUNCHER


def facts(result):
    return dict(re.split(r"  +", line, maxsplit=1) for line in result.stdout.splitlines())


def test_doctor_names_wine_the_runtime_and_what_is_missing(runtime):
    result = runtime.run([LAUNCHER, "doctor"])
    found = facts(result)
    assert result.returncode == 0
    assert re.search(r"/wine, wine-\d", found["Wine"])
    assert found["Prefix"].endswith(runtime.prefix)
    assert found["Direct3D 11, 64-bit"].lower().startswith(runtime.name)
    assert found["32-bit programs"].startswith("missing: ")


def test_doctor_fails_without_wine(dxvk):
    result = dxvk.run([LAUNCHER, "doctor"], variables={"WINE": "/nonexistent"})
    assert result.returncode == 1
    assert facts(result)["Wine"].startswith("missing: ")
