"""./dev conformance: runs Wine's Direct3D tests bare and under the layer, and lists what only the layer breaks."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tools.runtimes import BUILD, CACHE, RUNTIMES, Runtime, ready_runtimes

SUITES = CACHE / "wine-suites"
RUNS = [(suite, runtime) for suite in ("d3d11", "dxgi", "d3d10core", "d2d1") for runtime in ("wined3d", "dxvk")]
RUNS += [("d3d12", "vkd3d")]
RESULTS = BUILD / "conformance"
BATCH_SIZE = 8
TIMEOUT_SECONDS = 90
# It expects an info queue exactly if it was told that a debug layer is on.
TOLD_OF_THE_LAYER = ["test_device_interfaces"]


@dataclass
class Outcome:
    """Of one batch of cases. A check is known by its line, since its message may hold addresses."""

    finished: bool = False
    checks: int = 0
    failures: dict[str, str] = field(default_factory=dict)


def run_cases(suite: str, runtime: Runtime, cases: list[str], findings: Path | None = None) -> Outcome:
    """Under the layer if there is a file to add its findings to."""
    command: list[str | Path] = [SUITES / f"{suite}_test.exe", suite, "--single"]
    variables = {"CASES": ",".join(cases), "WINETEST_PLATFORM": "wine"}
    try:
        if findings:
            command += ["--validate"] if cases == TOLD_OF_THE_LAYER else []
            with tempfile.NamedTemporaryFile() as report, findings.open("ab") as all_findings:
                options = ["--timeout", str(TIMEOUT_SECONDS), "--json", report.name]
                output = runtime.layered(*options, *command, timeout=2 * TIMEOUT_SECONDS, variables=variables).stdout
                all_findings.write(Path(report.name).read_bytes())
        else:
            output = runtime.bare(*command, timeout=TIMEOUT_SECONDS, variables=variables).stdout
    except subprocess.TimeoutExpired:
        return Outcome()
    total = re.search(r"(\d+) tests executed", output)
    # A check that Wine marks as known to fail, and that passes under the layer, is no failure here.
    failures = dict(re.findall(r"^\w+\.c:(\d+):[^\n]*?Test failed: ([^\r\n]*)", output, flags=re.M))
    return Outcome(bool(total) and "nhandled exception" not in output, int(total[1]) if total else 0, failures)


def bare_outcomes(suite: str, runtime: Runtime) -> dict[str, Outcome]:
    """By batch. A batch that crashes is run again case by case. The result is kept for later runs."""
    saved = SUITES / f"{suite}-{runtime.name}.json"
    if saved.exists():
        return {cases: Outcome(**outcome) for cases, outcome in json.loads(saved.read_text()).items()}
    cases = list(dict.fromkeys((SUITES / f"{suite}.list").read_text().split()))
    outcomes: dict[str, Outcome] = {}
    for batch in (cases[start : start + BATCH_SIZE] for start in range(0, len(cases), BATCH_SIZE)):
        outcome = run_cases(suite, runtime, batch)
        outcomes |= (
            {",".join(batch): outcome}
            if outcome.finished
            else {each: run_cases(suite, runtime, [each]) for each in batch}
        )
    saved.write_text(json.dumps({cases: asdict(outcome) for cases, outcome in outcomes.items()}))
    return outcomes


def regressions(bare: Outcome, layered: Outcome) -> list[str]:
    lost = ["crashes or hangs"] if bare.finished and not layered.finished else []
    return lost + [f"line {line}: {text}" for line, text in layered.failures.items() if line not in bare.failures]


def compare(suite: str, runtime: Runtime, only: list[str]) -> int:
    findings = RESULTS / f"{suite}-{runtime.name}.jsonl"
    findings.write_bytes(b"")
    baseline = {
        cases: bare
        for cases, bare in bare_outcomes(suite, runtime).items()
        if not only or set(only) & set(cases.split(","))
    }
    finishing = {cases: bare for cases, bare in baseline.items() if bare.finished}
    problems, checks, failing = 0, 0, 0
    for cases, bare in finishing.items():
        layered = run_cases(suite, runtime, cases.split(","), findings)
        checks, failing = checks + layered.checks, failing + len(layered.failures)
        if not regressions(bare, layered):
            continue
        # Some cases depend on timing, so one counts only if it differs again when run alone.
        for case in cases.split(","):
            alone = run_cases(suite, runtime, [case], findings)
            for problem in regressions(bare, alone) and regressions(run_cases(suite, runtime, [case]), alone):
                print(f"  {suite} on {runtime.name}, {case}: {problem}", flush=True)
                problems += 1
    print(
        f"{suite} on {runtime.name}: {sum(len(cases.split(',')) for cases in finishing)} cases compared "
        f"({len(baseline) - len(finishing)} more crash or hang bare), {checks} checks; failing lines: "
        f"{sum(len(bare.failures) for bare in finishing.values())} bare, {failing} layered, {problems} new",
        flush=True,
    )
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev conformance", epilog=f"The layer's findings go to {RESULTS}.")
    parser.add_argument("suites", nargs="*", help="d3d11, dxgi, d3d10core, d2d1 or d3d12; all by default")
    parser.add_argument("--runtime", choices=RUNTIMES)
    parser.add_argument("--case", action="append", default=[], help="only the batch with this case")
    options = parser.parse_args()
    RESULTS.mkdir(exist_ok=True)
    runs = [
        (suite, name)
        for suite, name in RUNS
        if suite in (options.suites or [suite]) and options.runtime in (None, name)
    ]
    if not runs:
        parser.error("no such suite on that runtime")
    with ready_runtimes():
        return 1 if sum(compare(suite, RUNTIMES[name], options.case) for suite, name in runs) else 0


if __name__ == "__main__":
    sys.exit(main())
