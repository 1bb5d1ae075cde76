"""The referee's state, as something to show."""

from zonkcam.game import Game
from zonkcam.referee.calls import Question, State, Status
from zonkcam.referee.case import Case
from zonkcam.referee.verdict import to_throw
from zonkcam.scene import Die, Phase

BY_PHASE = {
    Phase.BLIND: (State.BLIND, "The camera sees nothing. Throws can be entered by hand."),
    Phase.ROLLING: (State.ROLLING, "Rolling…"),
    Phase.COVERED: (State.HAND, "Hand in view."),
}


def describe(
    game: Game, phase: Phase, case: Case | None, offer: Question | None, shown: tuple[Die, ...], *, lying: bool
) -> Status:
    """`shown` is the throw that was called last, and `lying` whether it is all still in view."""
    if question := offer or (case.question if case and case.asked else None):
        return Status(State.CHECK, question.text, question.dice, question)
    if game.over:
        return Status(State.OVER, f"{game.winner.name} has won." if game.winner else "The game is ended.", shown)
    if game.paused:
        return Status(State.PAUSED, "Paused. Press BANK to go on.")
    if case and case.missing:
        return Status(State.MISSING, "Die missing…", case.landing.inside)
    if phase in BY_PHASE:
        return Status(*BY_PHASE[phase], shown)
    return Status(State.READ if lying else State.WAITING, to_throw(game), shown)
