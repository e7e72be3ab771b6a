"""The solver against a C program, on Ur: `python -m benchmarks.solver [TOKENS ...]` (Linux).

With 4 and 5 tokens it takes about three minutes. With 7 it takes half an hour, and 4 GB of disk.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import dragonwidgets as dw
from benchmarks import ur_yardstick
from dragonwidgets.chances.exact.in_memory import is_small

TARGETS = {4: "1.5x", 5: "2x and 600 MB", 7: "2x and 3 GB"}
SOLVE = """if True:
    import dragonwidgets as dw
    from dragonwidgets.chances.exact import on_disk
    on_disk._THREADS = {threads}
    dw.solve("ur", tokens={tokens})
"""


class Usage(NamedTuple):
    processor: float
    clock: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.processor:.1f} s ({self.clock:.1f} by the clock), {self.megabytes:.0f} MB"


def run(*command: str | Path) -> Usage:
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return Usage(used.ru_utime + used.ru_stime, perf_counter() - start, used.ru_maxrss / 1000)


def solve_afresh(folder: Path, tokens: int, threads: int) -> Usage:
    os.environ["XDG_CACHE_HOME"] = str(folder / f"cache-{threads}")
    return run(sys.executable, "-c", SOLVE.format(tokens=tokens, threads=threads))


def time_the_file(folder: Path, tokens: int) -> None:
    """Finds the solved game again, saves it, loads it, and asks it about the opening."""
    file, times = folder / "ur.evaluator", [perf_counter()]
    best = dw.solve("ur", tokens=tokens)
    times.append(perf_counter())
    best.save(file)
    times.append(perf_counter())
    first = dw.Evaluator.load(file).chances(dw.Match("ur", tokens=tokens).state)[0]
    times.append(perf_counter())
    found, saved, loaded = (times[at + 1] - times[at] for at in range(3))
    print(f"  found again in {found:.2f} s, saved in {saved:.2f}, loaded and asked in {loaded:.2f}")
    print(f"  its file has {file.stat().st_size / 1e6:.0f} MB; the first player wins {first:.7f}")


def measure(folder: Path, tokens: int) -> None:
    theirs = run(ur_yardstick.build(folder), str(tokens), folder / "table")
    print(f"{tokens} tokens: C takes {theirs}", flush=True)
    ours = solve_afresh(folder, tokens, 1)
    ratio, target = ours.processor / theirs.processor, TARGETS.get(tokens, "none")
    print(f"  one core: {ours}, {ratio:.2f}x (target: {target})", flush=True)
    if not is_small(dw.Match("ur", tokens=tokens).rules):
        both = solve_afresh(folder, tokens, 2)
        print(f"  two cores: {both}, {both.clock / theirs.clock:.2f}x by the clock")
    time_the_file(folder, tokens)
    apart = ur_yardstick.largest_difference(dw.solve("ur", tokens=tokens), folder / "table")
    print(f"  in 100,000 positions, the two differ by {apart:.1e} at most", flush=True)


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (4, 5)):
        with TemporaryDirectory() as place:
            measure(Path(place), count)
