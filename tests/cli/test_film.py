import json
import re

from PIL import Image
from support.launching import assert_refused, built

from tools.runtimes import ROOT


def test_the_film_has_each_operation_of_the_chosen_frames(runtime, tmp_path):
    folder = tmp_path / "a film"
    result = runtime.layered("--film", folder, "--frames", "1-2", built("filmed"))
    assert (result.returncode, "filmed 6 operations" in result.stderr) == (1, True), result.stderr

    page = (folder / "index.html").read_text()
    steps = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert [step["frame"] for step in steps] == [1, 1, 1, 2, 2, 2]
    assert [step["call"].split("::")[1] for step in steps[:3]] == [*["ClearRenderTargetView"] * 2, "CopyResource"]
    assert [step["annotations"] for step in steps[1:3]] == ['"</script><b>日本"', ""]
    assert [len(step["findings"]) for step in steps] == [0, 0, 1, 0, 0, 1]
    source = (ROOT / "tests/programs/filmed.cpp").read_text()
    assert steps[5]["place"].endswith(f"filmed.cpp:{source[: source.index('filmed mistake')].count(chr(10)) + 1}")

    pictures = [Image.open(folder / step["picture"]) for step in steps]
    assert [(each.size, each.getcolors()[0][1]) for each in pictures[:4]] == [
        ((16, 8), (255, 51, 0)),
        ((4, 4), (0, 255, 64)),
        ((16, 8), (255, 51, 0)),
        ((16, 8), (255, 102, 0)),
    ]


def test_a_folder_that_cannot_be_made_is_refused(dxvk, tmp_path):
    (tmp_path / "file").touch()
    assert_refused(dxvk.layered("--film", tmp_path / "file/film", built("filmed")), "cannot make the folder")
