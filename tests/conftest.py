import pytest
from support import doctest_runs

from tools import runtimes


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".cpp" and {"api", *doctest_runs.NATIVE_FOLDERS} & {
        file_path.parent.name,
        file_path.parent.parent.name,
    }:
        return doctest_runs.Source.from_parent(parent, path=file_path)


def pytest_collection_modifyitems(items):
    # The coverage test reads what all the others did.
    items.sort(key=lambda item: item.path.name == "test_catalogue.py")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtestloop(session):
    cases = [item for item in session.items if isinstance(item, doctest_runs.Case)]
    for item in cases:
        item.run.selected.append(item.case)
    try:
        for native, tree in ((True, runtimes.BUILD), (False, runtimes.BUILD / "win64")):
            if targets := {item.run.target for item in cases if (item.run.runtime == doctest_runs.NATIVE) == native}:
                runtimes.build(*targets, tree=tree)
    except RuntimeError as error:
        pytest.exit(f"the tests do not build:\n{error}", returncode=1)
    with runtimes.ready_runtimes():
        yield


@pytest.fixture(params=["wined3d", "dxvk"])
def runtime(request):
    """Runs a test on both Direct3D 11 runtimes."""
    return runtimes.RUNTIMES[request.param]


@pytest.fixture
def dxvk():
    """For a test in which the runtime plays no part; this one starts faster."""
    return runtimes.RUNTIMES["dxvk"]
