"""--json, --sarif and --html."""

import json
from html.parser import HTMLParser

import pytest
from support.findings import line_of, report_of
from support.launching import assert_refused, built

NAME = '<b>&"%s{}\x1b[31m\n\ufffd日本[x](1)'
PRINTED_NAME = '<b>&"%s{}\\x1b[31m\\x0a\ufffd日本[x](1)'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_a_name_stays_text_in_every_format(dxvk, tmp_path):
    sarif, html = tmp_path / "報告 %d.sarif", tmp_path / 'a "b".html'
    report = report_of(dxvk, "awkward repeat", "--sarif", sarif, "--html", html)
    assert report.findings[0]["objects"][0]["name"] == NAME
    assert PRINTED_NAME in report.stderr.splitlines()[0]
    assert "\x1b" not in report.stderr

    page = Page(html.read_text())
    assert page.text.count(PRINTED_NAME) == 2
    assert (page.tags.count("section"), "1,440 times" in page.text) == (2, True)

    (run,) = json.loads(sarif.read_text())["runs"]
    warning, error = run["results"]
    assert (warning["level"], error["level"], error["occurrenceCount"]) == ("warning", "error", 1440)
    assert "%s{{}}" in warning["message"]["text"]
    assert r"\[x\](1)" in warning["message"]["text"]
    assert run["tool"]["driver"]["rules"][error["ruleIndex"]]["id"] == "D3D11_MESSAGE_ID_CORRUPTED_PARAMETER1"
    place = error["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"].endswith("tests/programs/findings.cpp")
    assert place["region"] == {"startLine": line_of("error")}


def test_a_clean_run_replaces_old_reports(dxvk, tmp_path):
    (tmp_path / "old.html").write_text("stale")
    report_of(dxvk, "static", "--sarif", tmp_path / "new.sarif", "--html", tmp_path / "old.html")
    assert json.loads((tmp_path / "new.sarif").read_text())["runs"][0]["results"] == []
    assert "No findings." in (tmp_path / "old.html").read_text()


@pytest.mark.parametrize("option", ["--json", "--sarif", "--html"])
def test_an_unwritable_report_stops_the_run_before_it_starts(dxvk, tmp_path, option):
    program = [built("findings"), "debugger", "error"]
    assert_refused(dxvk.layered(option, tmp_path / "no/report", *program), "no/report", "No such file")
    assert_refused(dxvk.layered(option, tmp_path, *program), "Is a directory")


def test_a_report_never_overwrites_another_file_of_the_run(dxvk, tmp_path):
    used = tmp_path / "used"
    used.write_text("version = 1\n")
    assert_refused(dxvk.layered("--suppress", used, "--json", used, built("findings")), "same file")
    assert used.read_text() == "version = 1\n"
    assert_refused(dxvk.layered("--json", used, "--html", used, built("findings")), "same file")
    used.write_text("MZ")
    assert_refused(dxvk.layered("--json", used, built("findings")), "Windows program")


def test_a_full_disk_is_a_failure(dxvk):
    result = dxvk.layered("--json", "/dev/full", built("findings"), "cube")
    assert result.returncode == 125
    assert result.stderr.endswith("d3dsan: cannot write /dev/full: No space left on device\n")
