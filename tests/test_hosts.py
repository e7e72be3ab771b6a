"""What every host must do for a board, each on a real event loop with its own workers."""

import asyncio
import os
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import MachineError
from dragonwidgets.hosts import thoughts
from dragonwidgets.hosts.notebook import host as notebook
from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.live.served_visit import ServedVisit
from dragonwidgets.hosts.site.browser.helpers import Helper, Helpers
from dragonwidgets.hosts.site.browser.home import home_of
from dragonwidgets.hosts.site.browser.page import site_host
from dragonwidgets.hosts.virtual.comms import widgets_in_kernels
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.hosts.virtual.opening import new_keeper
from dragonwidgets.hosts.virtual.visit import Visit
from dragonwidgets.table import coach_jobs, own_bots
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeping.ledger import Ledger
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table
from dragonwidgets.work.jobs import Job, Lane
from dragonwidgets.work.processes import Processes
from dragonwidgets.work.slices import Slices
from dragonwidgets.work.workers import Workers
from tests.kernel import click, find, text

SMALL = dw.Game.track(8, tokens=2, faces=3, enter_on=[1, 2, 3])


async def until(is_so):
    async with asyncio.timeout(60):
        while not is_so():
            await asyncio.sleep(0.005)


class Notebook:
    def __init__(self, stack, patch):
        self.workers = Workers()
        patch.setattr(notebook, "_threads", self.workers)
        self._stack = stack

    async def show(self, match, **options):
        return self._stack.enter_context(closing(dw.show(match, speed=1000, **options)))


class NotebookWithoutThreads(Notebook):
    def __init__(self, stack, patch):
        def refuse(thread):
            raise RuntimeError("can't start new thread")

        self.workers, self._stack = Slices(), stack
        patch.setattr(notebook, "_slices", self.workers)
        patch.setattr(threading.Thread, "start", refuse)
        notebook.has_threads.cache_clear()
        stack.callback(notebook.has_threads.cache_clear)


class Server:
    losses = 0  # it is its own storage

    def __init__(self, stack, patch):
        stack.enter_context(widgets_in_kernels())
        self._stack, self.workers = stack, stack.enter_context(closing(self._workers()))

    async def save(self, *matches):
        return 0

    async def show(self, match, **options):
        visit = self._stack.enter_context(closing(self._visit(VirtualKernel(lambda data: None))))
        visit.kernel.open_page()
        opening = Change.opening(match)
        keeper = new_keeper(self, opening, Settings(speed=1000, **options))
        table = Table(visit.host, OneDevice(Ledger.opened(opening.entries, match)), keeper)
        visit.show_board(Guest(table, visit), [], home_of(""))
        await until(lambda: visit._board)
        return visit._board

    def _workers(self):
        return Processes([coach_jobs.__name__, "dragonwidgets.hosts.server.kernels.scenery"])

    def _visit(self, kernel):
        return ServedVisit(
            ServerHost(self.workers), "", "", kernel, pytest.fail, lambda: None, "en"
        )


class Site(Server):
    """A thread stands for each further Web Worker, and this class for the page between them."""

    def _workers(self):
        loop, helpers = asyncio.get_running_loop(), {}

        def post(kind, lane, data):
            def reply(*message):
                if helpers[lane] is not this:
                    raise SystemExit  # it was dismissed
                loop.call_soon_threadsafe(self.workers.hear, *message)

            helpers[lane] = this = object()
            if kind == "job":
                loop.run_in_executor(None, partial(_help, reply, kind, lane, data))

        return Helpers(post, lambda: None)

    def _visit(self, kernel):
        return Visit(site_host(self.workers), "", kernel, pytest.fail)


def _help(reply, *message):
    with suppress(SystemExit):
        Helper(reply).hear(*message)


def on_every_host(test):
    """Runs an async test on each."""

    @pytest.mark.parametrize("kind", [Notebook, NotebookWithoutThreads, Server, Site])
    def run(kind, monkeypatch, tmp_path):
        async def within():
            with ExitStack() as stack, monkeypatch.context() as patch:
                await test(kind(stack, patch), patch, tmp_path)

        asyncio.run(within())

    run.__name__ = test.__name__
    return run


def shows(board, words, css_class="dw-warning"):
    return lambda: words in text(board, css_class)


@pytest.mark.slow
@on_every_host
async def test_bots_and_the_expert_play_a_match_to_its_end(host, patch, tmp_path):
    seats = ["expert", "hunter"]
    board = await host.show(dw.Match("ur", tokens=2, seats=seats, seed=1))
    await until(lambda: board.winner is not None)
    (expected := dw.Match("ur", tokens=2, seats=seats, seed=1)).play()
    assert board.match.history == expected.history


@on_every_host
async def test_the_odds_are_shown(host, patch, tmp_path):
    board = await host.show(dw.Match("ur", tokens=2, seats=["human"] * 2), odds=True)
    await until(shows(board, "Chance to win", "dw-caption"))
    expected = dw.odds(board.match.state, games=2_500)[0]
    assert f"--chance: {expected:.1%}" in find(board, "dw-chances").value


@on_every_host
async def test_a_finished_match_is_reviewed(host, patch, tmp_path):
    (match := dw.Match(SMALL, seats=["random", "hunter"], seed=2)).play()
    board = await host.show(match, coach=True)
    await until(lambda: not find(board, "dw-open-review").disabled)
    click(board, "dw-open-review")
    await until(lambda: "dw-hidden" not in find(board, "dw-review")._dom_classes)
    assert f"{len(dw.review(match).rolls)} rolls" in text(board, "dw-story")


@on_every_host
async def test_a_users_bot_plays_prints_and_is_stopped_when_it_hangs(host, patch, tmp_path):
    def mine(state, moves):
        print("Round", state.round)
        while state.round == 2:
            try:  # noqa: SIM105 - as a beginner writes it
                sum(n for n in range(99))
            except:  # noqa: E722
                pass
        return moves[0]

    patch.setattr(thoughts, "MOST_SECONDS", 0.3)
    patch.setattr(own_bots, "_PATIENCE_POLLS", 1)
    board = await host.show(dw.Match(SMALL, seats=[mine, "hunter"], dice=[1] * 3))
    await until(lambda: board.match.state.round == 2 and text(board, "dw-warning"))
    if find(board, "dw-dismiss").description == "Stop it":
        click(board, "dw-dismiss")
    await until(shows(board, "was stopped"))
    assert text(board, "dw-bot-output").startswith("Bot outputRound 1\nRound 2\n")
    assert find(board, "dw-dismiss").description == "Try again"


def endless():
    while True:
        yield 0.5


@on_every_host
async def test_the_page_answers_during_a_study_which_ends_with_its_board(host, patch, tmp_path):
    patch.setattr(coach_jobs, "is_prepared", lambda rules: Job(bool))
    study = Job(endless, Lane.STUDY)
    patch.setattr(coach_jobs, "study", lambda rules: study)
    board = await host.show(dw.Match(SMALL, seats=["human", "expert"]))
    await until(shows(board, "50%", "dw-studying"))
    click(board, "dw-roll")
    await until(lambda: board.match.history)
    board._presenter.clock.call(board.close)
    await until(lambda: not host.workers.busy)


def fails_while(broken, tries, parent):
    with Path(tries).open("a") as file:
        file.write("x")
    if Path(broken).exists():
        if os.getpid() != parent:
            os._exit(1)
        raise MachineError("A worker died.")
    return True


@on_every_host
async def test_a_failed_study_is_tried_again_and_then_offered_again(host, patch, tmp_path):
    (broken := tmp_path / "broken").touch()
    study = Job(partial(fails_while, broken, tmp_path / "tries", os.getpid()), Lane.STUDY)
    patch.setattr(coach_jobs, "is_prepared", lambda rules: Job(bool))
    patch.setattr(coach_jobs, "study", lambda rules: study)
    match = dw.Match(SMALL, seats=["expert", "human"], dice=[1])
    match.roll()
    board = await host.show(match)
    await until(shows(board, "could not study this game"))
    assert ((tmp_path / "tries").read_text(), len(match.history)) == ("xx", 1)
    assert find(board, "dw-dismiss").description == "Try again"
    broken.unlink()
    click(board, "dw-dismiss")
    await until(lambda: match.state.turn == 1)


@pytest.mark.parametrize(
    ("job", "button", "done"),
    [("hint", "dw-ask-hint", "dw-coach-words"), ("odds", None, "dw-caption")],
)
def test_any_other_failed_job_is_offered_again(kernel, monkeypatch, job, button, done):
    match = dw.Match.from_state(SMALL.rules.position([[2, 4], [1, -1]], die=1), seats=["human"] * 2)
    with monkeypatch.context() as patch:
        patch.setattr(coach_jobs, job, lambda *_: Job(lambda: 1 / 0))
        board = dw.show(match, coach=True, odds=job == "odds")
        click(board, *filter(None, [button]))
    before = text(board, done)
    assert "ZeroDivisionError" in text(board, "dw-warning")
    click(board, "dw-dismiss")
    assert (text(board, "dw-warning"), text(board, done) != before) == ("", True)


def test_a_thread_that_cannot_start_blocks_no_lane(monkeypatch):
    workers, heard = Workers(), []
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", lambda _: exec("raise RuntimeError('No.')"))
        workers.start(Job(int), heard.append)
    assert (type(heard.pop()), workers.busy) == (MachineError, False)
    assert asyncio.run(workers.run(Job(int))) == 0
