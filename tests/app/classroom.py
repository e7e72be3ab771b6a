"""A class on the test's own server."""

import dragonwidgets as dw
from dragonwidgets.pages.links import pack_game
from dragonwidgets.rulebook.game import spec_of
from tests.school import Teacher, act

SPRINT = {"game": "own", "made": pack_game(spec_of(dw.Game.track(9, finish="clamp")))}


async def school(served, *names, **options):
    teacher = await Teacher(served.url).start(**SPRINT | options)
    pupils = [await teacher.admit(name) for name in names]
    served.visitors += pupils
    await served.settle()
    return teacher, pupils


def group_of(served):
    (group,) = served.site.classes._open.values()
    return group


def seating(served):
    return [table.match.names for table in group_of(served).tables]


async def play_out(served, pupils):
    while not all(table.match.state.over for table in group_of(served).tables):
        for pupil in pupils:
            act(pupil)
        await served.settle()
