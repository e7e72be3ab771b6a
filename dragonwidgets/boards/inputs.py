"""From the browser to the match. Nothing is taken on trust: a disabled button can be clicked."""

from functools import partial
from typing import TYPE_CHECKING

from dragonwidgets.boards.face import Controls
from dragonwidgets.bots.builtin import furthest

if TYPE_CHECKING:
    from dragonwidgets.boards.host import Host


class Inputs:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self.controls = Controls(
            roll=partial(host.attempt, self._roll),
            move=partial(host.attempt, self._move),
            reset=partial(host.attempt, self._reset),
            switch=lambda game: host.attempt(partial(self._switch, game)),
            resume=partial(host.attempt, host.resume),
        )

    def receive(self, sent: object, files: list[bytes]) -> None:
        if isinstance(sent, dict):
            self._host.attempt(partial(self._obey, sent, files))

    def _roll(self) -> None:
        match = self._host.match
        if not self._host.listening:
            return
        if match.state.die is None:
            match.roll()
        if self._host.face.moves_alone and len(match.legal_moves()) < 2:
            match.move()

    def _move(self) -> None:
        match = self._host.match
        if self._host.listening and match.state.die is not None:
            moves = match.legal_moves()
            match.move(furthest(moves) if moves else None)

    def _reset(self) -> None:
        if self._host.match._in_charge:
            self._host.match.reset()

    def _switch(self, game: str) -> None:
        host = self._host
        if game == host.match.rules.game:
            self._reset()
        elif host.match._in_charge:
            host.attach(host.match._rematch(host.face.rules[game]))

    def _obey(self, sent: dict[object, object], files: list[bytes]) -> None:
        host, match, action = self._host, self._host.match, sent.get("action")
        if action not in ("pick", "advance"):
            for strip in host.strips:
                strip.receive(sent, files)
        elif sent.get("serial") != host.face.serial:
            return  # a tap or a key that was meant for an earlier frame
        elif action == "advance":
            # Space stands for the gold button, or for Move on the board that has one.
            rolled = match.state.die is not None
            self._move() if rolled and not host.face.waits else self._roll()
        elif host.listening and type(sent.get("token")) is int:
            for move in match.legal_moves():
                if move.token == sent["token"]:
                    match.move(move)
