"""./dev bench: runs the programs of bench/ with and without the layer, and prints the ratios."""

import argparse
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass

from tools.runtimes import RUNTIMES, Result, program, ready_runtimes


@dataclass(frozen=True)
class Benchmark:
    program: str
    runtime: str
    workloads: tuple[str, ...] = ()
    is_long: bool = False


BENCHMARKS = {
    **{
        name: Benchmark("frames", "dxvk", (name,))
        for name in ("objects", "few", "state", "passes", "compute", "queries", "deferred", "d3d10", "wrong")
    },
    "creation": Benchmark("objects", "dxvk", ("creation",)),
    "population": Benchmark("objects", "dxvk", ("population",), is_long=True),
    "growth": Benchmark("objects", "dxvk", ("growth",), is_long=True),
    "tiles": Benchmark("tiles", "dxvk-tiled", is_long=True),
    "devices": Benchmark("devices", "dxvk", ("1000", "50"), is_long=True),
    "d3d12": Benchmark("d3d12_recording", "vkd3d"),
}
# What is compared under the layer alone: a measure, and the one that it is divided by.
SCALING = [
    ("draws from 114,688 mapped tiles, calling thread", "draws from an ordinary texture, calling thread"),
    ("2,000 objects of 1,000,000, calling thread", "2,000 objects of 1,000, calling thread"),
    ("two deferred contexts on two threads", "deferred context"),
]
WHOLE_FRAME = "2,000 objects, whole frame"
TIMEOUT_SECONDS = 900

Samples = dict[str, list[float]]


def collect(samples: Samples, result: Result) -> None:
    if result.returncode != 0:
        sys.exit(f"a benchmark ended with status {result.returncode}:\n{result.stderr[-2000:]}")
    for line in result.stdout.splitlines():
        name, tab, value = line.partition("\t")
        if tab:
            samples[name].append(float(value))


def measure(benchmark: Benchmark, rounds: int) -> tuple[dict[str, float], dict[str, float]]:
    """The two sides take turns, so that a drift of the machine's speed falls on both."""
    runtime, path = RUNTIMES[benchmark.runtime], program(f"bench_{benchmark.program}")
    bare: Samples = defaultdict(list)
    layered: Samples = defaultdict(list)
    for _ in range(1 if benchmark.is_long else rounds):
        collect(bare, runtime.bare(path, *benchmark.workloads, timeout=TIMEOUT_SECONDS))
        collect(layered, runtime.layered("--fail-on", "never", path, *benchmark.workloads, timeout=TIMEOUT_SECONDS))
    return medians(bare), medians(layered)


def medians(samples: Samples) -> dict[str, float]:
    return {name: statistics.median(values) for name, values in samples.items()}


def row(name: str, bare: float | None, layered: float) -> str:
    if bare is None:
        return f"| {name} | | {layered:,.0f} | |"
    comparison = f"{layered - bare:+,.0f}" if name.startswith("bytes") else f"{layered / bare:.2f}x"
    return f"| {name} | {bare:,.0f} | {layered:,.0f} | {comparison} |"


def compare_with_vulkan_validation(bare: dict[str, float], layered: dict[str, float]) -> None:
    samples: Samples = defaultdict(list)
    variables = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"}
    collect(
        samples, RUNTIMES["dxvk"].bare(program("bench_frames"), "objects", timeout=TIMEOUT_SECONDS, variables=variables)
    )
    theirs = medians(samples)[WHOLE_FRAME] - bare[WHOLE_FRAME]
    calling = WHOLE_FRAME.replace("whole frame", "calling thread")
    ours = layered[calling] - bare[calling]
    print(f"Added to each object: {theirs:,.0f} ns by Vulkan's validation layer, {ours:,.0f} ns by d3dsan.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    all_bare: dict[str, float] = {}
    all_layered: dict[str, float] = {}
    print("| nanoseconds for each object, or bytes | bare | d3dsan | ratio |\n|---|--:|--:|--:|")
    with ready_runtimes():
        for name in options.names or BENCHMARKS:
            bare, layered = measure(BENCHMARKS[name], options.rounds)
            print("\n".join(row(each, bare.get(each), value) for each, value in layered.items()), flush=True)
            all_bare |= bare
            all_layered |= layered
        print()
        for large, small in SCALING:
            if large in all_layered:
                layered_ratio, bare_ratio = (side[large] / side[small] for side in (all_layered, all_bare))
                print(f"{large} against {small}: {layered_ratio:.2f}x (bare: {bare_ratio:.2f}x)")
        if not options.names:
            compare_with_vulkan_validation(all_bare, all_layered)


if __name__ == "__main__":
    main()
