"""Puts the panel together from the settings, for `play` and `service`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from zonkcam.devices.parts import Parts
from zonkcam.devices.pins import on_a_pi
from zonkcam.devices.screens.screen import Aim, Screen
from zonkcam.errors import ZonkcamError
from zonkcam.game import ZONK, Rules
from zonkcam.house_rules import load_rules
from zonkcam.settings import Play, Settings
from zonkcam.table import Table
from zonkcam.table.commands import NewGame
from zonkcam.table.panel.hardware import Hardware
from zonkcam.table.panel.invitations import hotspot_screens, phones_screen
from zonkcam.table.panel.menus import Refusal
from zonkcam.table.panel.panel import Setup
from zonkcam.table.panel.runner import Runner

if TYPE_CHECKING:
    from zonkcam.table.eye import Eye
    from zonkcam.web.server import Server

_NOT_RULES = ("settings", "tray", "code")


def panel_setup(table: Table, settings: Settings, home: Path, eye: "Eye | None", pages: "Server | None") -> Setup:
    parts = settings.section(Parts)
    return Setup(
        buttons=tuple(parts.buttons),
        usual=_usual_game(table, settings.section(Play), home),
        house_rules=partial(_house_rules, home),
        muted=parts.muted,
        blank_s=60 * parts.blank_minutes,
        invitations=partial(_invitations, pages) if pages else None,
        aim=_aimer(table, eye) if eye else None,
    )


def wired_panel(table: Table, parts: Parts, setup: Setup) -> AbstractContextManager[Runner]:
    """Anywhere but on a Pi, it has no parts to drive."""
    return Runner(table, setup, Hardware(parts, table) if on_a_pi() else None).running()


def _usual_game(table: Table, usual: Play, home: Path) -> NewGame:
    """Whatever the settings leave open is as in the last game, so a family that plays for a crown keeps its crown."""
    game = NewGame(("Player 1", "Player 2"), ZONK)
    with suppress(ZonkcamError):
        last = table.log.load("last").game
        game = NewGame(tuple(player.name for player in last.seated), last.rules)
    try:
        rules = game.rules if usual.rules == Play().rules else load_rules(usual.rules, home)
    except ZonkcamError as error:
        table.notice(f"The usual rules cannot be offered: {error}.")
        rules = game.rules
    return NewGame(usual.players or game.names, rules)


def _house_rules(home: Path) -> dict[str, Rules | Refusal]:
    found: dict[str, Rules | Refusal] = {}
    for path in sorted(home.glob("[!.]*.[Tt][Oo][Mm][Ll]")):
        if path.stem not in _NOT_RULES:
            try:
                found[path.stem] = load_rules(str(path))
            except ZonkcamError as error:
                found[path.stem] = Refusal(str(error).replace(f"{home}/", ""))
    return found


def _invitations(pages: "Server") -> Sequence[Screen]:
    if invitation := pages.invitation():
        return (*hotspot_screens(), phones_screen(invitation.address, invitation.code, invitation.url))
    return ()


def _aimer(table: Table, eye: "Eye") -> Callable[[], Aim]:
    from zonkcam.table.panel.aiming import Aimer  # a game at the keyboard needs no OpenCV

    return Aimer(lambda: eye.frame, lambda: table.view.scene)
