"""Scenes and presses to moves or questions. No pixels, no input or output; time is an argument."""

from zonkcam.referee.calls import (
    Ask,
    Button,
    Call,
    Play,
    Question,
    Refuse,
    Release,
    Retract,
    State,
    Status,
    Topic,
    Void,
)
from zonkcam.referee.referee import Referee

__all__ = [
    "Ask", "Button", "Call", "Play", "Question", "Referee", "Refuse", "Release", "Retract", "State", "Status", "Topic",
    "Void",
]  # fmt: skip
