"""Forty files against the same functions in one process: `python -m benchmarks.contest`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from distributed import Client

import dragonwidgets as dw

ENTRANTS, GAMES = 40, 20_000
OPTIONS = {"game": "ur", "seed": 1}
BOT = """
def bot(state, moves):
    return max(moves, key=lambda move: {} * len(move.captures) + move.end - {} * move.token)
"""


def timed(bots, **more) -> tuple[dw.Tournament, float]:
    start = perf_counter()
    result = dw.tournament(bots, GAMES, **OPTIONS, **more)
    return result, (perf_counter() - start) * GAMES * 2 / sum(result.games.values())


def main() -> None:
    with TemporaryDirectory() as folder:
        functions = {}
        for number in range(ENTRANTS):
            source, namespace = BOT.format(number // 2, number % 2), {}
            Path(folder, f"Bot {number}.py").write_text(source)
            exec(source, namespace)
            functions[f"Bot {number}"] = namespace["bot"]
        (of_functions, usual), (marks, seconds) = timed(functions), timed(folder)
        print(
            f"Functions: {usual:.0f} s. Files: {seconds:.0f} s, {seconds / usual:.1f}x (target: 4)",
            flush=True,
        )
        with Client(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as client:
            shared, seconds = timed(folder, executor=client.get_executor())
        same = shared.win_rate == marks.win_rate == of_functions.win_rate
        print(f"On two Dask workers: {seconds:.0f} s. The same marks: {same}")


if __name__ == "__main__":
    main()
