"""From the browser to the match. Nothing is taken on trust: a disabled button can be clicked."""

from functools import partial

from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.common.view import Controls
from dragonwidgets.engine.state import Move
from dragonwidgets.match.match import Match
from dragonwidgets.players.builtin import furthest


class Inputs:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, attempt = presenter, presenter.attempt
        self.controls = Controls(
            roll=partial(attempt, self._roll),
            move=partial(attempt, self._move),
            reset=partial(attempt, self._reset),
            switch=lambda game: attempt(partial(self._switch, game)),
            leave_replay=partial(attempt, self._leave_replay),
            answer_alert=partial(attempt, presenter.answer_alert),
            toggle_auto_move=partial(attempt, self._toggle_auto_move),
            put_task_away=partial(attempt, presenter.reading.put_away),
            attempt=attempt,
        )

    def receive(self, sent: object, files: list[bytes]) -> None:
        if isinstance(sent, dict):
            if sent.get("action") == "catch-up":
                self._presenter.viewer.page.note_greeting()
            self._presenter.attempt(partial(self._obey, sent, files))

    def _roll(self) -> None:
        moves_alone = self._presenter.view.moves_alone or self._presenter.awaits_pass
        auto_move = self._presenter.settings.auto_move

        def roll(match: Match) -> None:
            if match.state.die is None:
                match.roll()
            moves, waiting = match.legal_moves(), match.state.die is not None
            forced = auto_move and len({move.start for move in moves}) < 2
            if waiting and (forced or (moves_alone and len(moves) < 2)):
                match.move(moves[0] if moves else None)

        if self._presenter.listening:
            self._presenter.viewer.play(roll)

    def _move(self) -> None:
        match = self._presenter.match
        if self._presenter.listening and match.state.die is not None:
            moves = match.legal_moves()
            self._play(furthest(moves) if moves else None)

    def _play(self, move: Move | None) -> None:
        self._presenter.viewer.play(lambda match: match.move(move))

    def _reset(self) -> None:
        if self._presenter.moment().why_no_restart is None:
            self._presenter.viewer.start_again()

    def _switch(self, game: str) -> None:
        presenter = self._presenter
        if game != presenter.match.rules.game and presenter.moment().why_no_restart is None:
            presenter.viewer.start_again(presenter.view.rules[game])

    def _toggle_auto_move(self) -> None:
        settings = self._presenter.settings
        settings.auto_move = not settings.auto_move
        self._presenter.view.stage.remember("auto_move", settings.auto_move)

    def _leave_replay(self) -> None:
        if self._presenter.reviewing is not None:
            self._presenter.review(None)

    def _obey(self, sent: dict[object, object], files: list[bytes]) -> None:
        presenter, match, action = self._presenter, self._presenter.match, sent.get("action")
        if action == "recall" and presenter.view.offers_auto_move and sent.get("auto_move") is True:
            presenter.settings.auto_move = True
        if action == "leave-replay":
            self._leave_replay()
        elif action == "go-flat":
            presenter.view.go_flat()
        elif action not in ("pick", "advance"):
            for listener in presenter.on_message:
                listener(sent, files)
        elif sent.get("serial") not in presenter.view.serials:
            return  # a tap or a key that was meant for an earlier point of the match
        elif action == "advance":
            # Space stands for the gold button, or for Move on the board that has one.
            if presenter.reviewing is not None:
                self._leave_replay()
            elif presenter.task:
                presenter.reading.put_away()
            elif match.state.die is not None and not presenter.view.waits:
                self._move()
            else:
                self._roll()
        elif presenter.listening and type(sent.get("token")) is int:
            for move in match.legal_moves():
                if move.token == sent["token"]:
                    self._play(move)
