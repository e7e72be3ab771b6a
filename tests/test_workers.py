import asyncio
import os
import time
from functools import partial
from queue import SimpleQueue
from threading import Event

import psutil
import pytest

import dragonwidgets as dw
from dragonwidgets.table.slot import IfItFails, JobSlot
from dragonwidgets.work import processes, workers
from dragonwidgets.work.jobs import Job, Lane, report
from dragonwidgets.work.processes import Processes
from dragonwidgets.work.workers import AtOnce, Workers
from tests.browser.servers import until

NEVER = IfItFails("", pytest.fail)


def run(pool, work, **options):
    return asyncio.run(pool.run(Job(work, **options)))


def test_an_owner_gets_one_place_in_a_lane_and_then_waits_behind_the_others():
    pool, started, gates = Workers(), SimpleQueue(), {}

    def start(name, lane=Lane.DRAWING):
        gate = gates[name] = Event()
        pool.start(Job(lambda: started.put(name) or gate.wait(60), lane), id, owner=name[0])

    for name in ("a1", "a2", "a3", "b1", "c1"):
        start(name)
    start("a9", Lane.QUICK)
    assert {started.get(timeout=60) for _ in range(3)} == {"a1", "b1", "a9"}
    for ending, next_one in [("a1", "c1"), ("b1", "a2"), ("a2", "a3")]:
        gates[ending].set()
        assert started.get(timeout=60) == next_one
    for gate in gates.values():
        gate.set()


def test_a_job_with_a_key_is_done_once_and_goes_on_while_anybody_wants_it():
    pool, gate, done, results = Workers(), Event(), [], SimpleQueue()
    job = Job(lambda: [done.append(gate.wait(60))], key="same")
    cancel = pool.start(job, results.put, owner="a")
    pool.start(job, results.put, owner="b")
    cancel()
    gate.set()
    results.get(timeout=60).append("changed by its receiver")
    pool.start(job, results.put)
    assert (results.get_nowait(), results.empty(), done) == ([None], True, [True])


def test_results_are_kept_up_to_so_many_bytes():
    pool, done = AtOnce(), []
    for key in (1, 2, 3, 3, 1, "huge", "huge"):
        size = workers.KEPT_BYTES * (2 if key == "huge" else 0.4)
        run(pool, lambda key=key, size=size: done.append(key) or bytes(int(size)), key=key)
    assert done == [1, 2, 3, 1, "huge", "huge"]


def test_an_owners_queue_has_a_limit(monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING", 1)
    pool, gate, results = Workers(), Event(), []
    for _ in range(3):
        pool.start(Job(partial(gate.wait, 60)), results.append)
    assert "Too much of your work" in str(results[0])
    gate.set()


def test_a_thread_stops_at_its_next_report_once_it_is_cancelled():
    def endless():
        while True:
            report(0.5)

    pool, shares = Workers(), []
    cancel = pool.start(Job(endless), pytest.fail, shares.append)
    until(lambda: shares)
    cancel()
    until(lambda: not pool.busy)
    assert shares[0] == 0.5


@pytest.mark.parametrize("end", ["cancelled", "closed"])
def test_a_job_that_nobody_wants_tells_no_answer_and_is_not_begun(end):
    pool, gate, heard, begun = Workers(), Event(), [], []
    running = pool.start(Job(partial(gate.wait, 60)), heard.append)
    waiting = pool.start(Job(partial(begun.append, "waiting")), heard.append)
    (running(), waiting()) if end == "cancelled" else pool.close()
    gate.set()
    assert run(pool, int) == 0  # which waits behind both
    assert (heard, begun) == ([], [])


@pytest.mark.parametrize("end", ["cancelled", "replaced"])
def test_a_slot_drops_an_answer_that_was_already_on_its_way(end):
    loop, heard = [], []
    slot = JobSlot(AtOnce(), "", loop.append, pytest.fail)
    slot.start(Job(lambda: "old"), heard.append, NEVER)
    slot.cancel() if end == "cancelled" else slot.start(Job(lambda: "new"), heard.append, NEVER)
    for call in loop:
        call()
    assert (heard, slot.busy) == ([] if end == "cancelled" else ["new"], False)


def test_a_slot_stops_its_job_when_it_is_given_another():
    pool, gate, begun, heard = Workers(), Event(), [], SimpleQueue()
    pool.start(Job(partial(gate.wait, 60)), id)
    slot = JobSlot(pool, "", lambda call: call(), pytest.fail)
    for name in ("old", "new"):
        slot.start(Job(lambda name=name: begun.append(name) or name), heard.put, NEVER)
    gate.set()
    assert (heard.get(timeout=60), begun) == ("new", ["new"])


@pytest.fixture
def pool():
    yield (pool := Processes([]))
    pool.close()


def test_a_process_is_used_again_and_hands_back_errors(pool):
    pid = run(pool, os.getpid)
    with pytest.raises(dw.OptionError, match="Unknown game"):
        run(pool, partial(dw.Match, "chess"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run(pool, partial(divmod, 1, 0))
    assert run(pool, os.getpid) == pid != os.getpid()


@pytest.mark.parametrize("end", ["cancelled", "too long", "too large", "killed"])
def test_a_process_is_ended_and_another_takes_its_place(pool, monkeypatch, end):
    pid = run(pool, os.getpid)
    if end == "cancelled":
        pool.start(Job(partial(time.sleep, 500)), pytest.fail)()
    elif end == "too large":
        monkeypatch.setattr(processes, "_MOST_BYTES", 1)
        run(pool, os.getpid)
    else:
        monkeypatch.setattr(processes, "MOST_SECONDS", 0 if end == "too long" else 100)
        with pytest.raises(dw.DragonError, match=r"too long|could not finish"):
            run(pool, partial(time.sleep, 500) if end == "too long" else partial(os._exit, 1))
    until(lambda: not psutil.pid_exists(pid))
    monkeypatch.undo()
    assert run(pool, os.getpid) != pid
