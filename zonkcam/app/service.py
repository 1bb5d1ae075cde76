"""`zonkcam service`: what a Raspberry Pi runs from power-on."""

import gc
import time
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from zonkcam.app.announcing import Announcing
from zonkcam.app.game_run import stopping_on_signals
from zonkcam.app.host_monitor import HostMonitor
from zonkcam.app.panel_setup import panel_setup, wired_panel
from zonkcam.app.serving import EVERY_NETWORK, announce, pages_for
from zonkcam.app.supervisor import Supervisor
from zonkcam.app.tables import build_table
from zonkcam.devices import systemd
from zonkcam.devices.cameras.frames import NoCameraError, Source
from zonkcam.devices.cameras.sources import open_for_play
from zonkcam.devices.cameras.standby import Standby
from zonkcam.errors import ZonkcamError
from zonkcam.panel.runner import Runner
from zonkcam.settings import UNWIRED, Camera, Pictures, Settings
from zonkcam.table import Table
from zonkcam.table.camera_feed import CameraFeed, saved_tray
from zonkcam.terminal.event_lines import printed
from zonkcam.terminal.messages import complain
from zonkcam.vision.reader.images import load_image
from zonkcam.voice.caller import Caller

if TYPE_CHECKING:
    from zonkcam.web.server import Server

# With the file unread, nobody knows which pins are safe to drive, or whether pictures may be kept.
_CAUTIOUS = Settings(parts=UNWIRED, pictures=Pictures(keep=False))


def run_service(home: Path) -> None:
    """Run the camera, the panel and the pages until a signal stops them."""
    settings, mistake = _settings(home)
    camera = settings.camera
    with ExitStack() as running:
        table = build_table(home, settings, camera=not camera.typed, clock=time.monotonic)
        running.enter_context(table)
        running.enter_context(printed(table, as_json=False, live=True))
        table.trouble("settings file", mistake)
        camera_parts = None if camera.typed else _camera_parts(table, camera, home)
        camera_feed = camera_parts[1] if camera_parts else None
        running.enter_context(stopping_on_signals((camera_feed or table).stop))
        standby = camera_parts[0] if camera_parts else None
        serving = pages_for(table, settings, home, camera_feed, default_host=EVERY_NETWORK, standby=standby)
        if pages := running.enter_context(serving):
            announce(pages)
        announcing = Announcing(table, settings, home, voice=settings.voice.device is not None)
        running.enter_context(announcing.running())
        panel = partial(_panel, table, settings, home, camera_feed, pages, announcing.caller)
        host_monitor = HostMonitor(table, partial(_phones_are_cut_off, pages))
        running.enter_context(Supervisor(home, table, panel, camera_parts, host_monitor).running())
        # Python sweeps old garbage only once it comes to a quarter of all that it watches, so leave the modules out.
        gc.collect()
        gc.freeze()
        running.callback(gc.unfreeze)
        systemd.notify("READY=1")
        (camera_feed or table).run()


def _settings(home: Path) -> tuple[Settings, str | None]:
    """Return the settings and None, or cautious settings and what is wrong with the file.

    A box has no terminal, so it starts all the same, and says what is wrong on its display and its pages.
    """
    try:
        return Settings.load(home), None
    except ZonkcamError as error:
        mistake = str(error).replace(f"{home}/", "")
        return _CAUTIOUS, f"Buttons and lights are off until this is fixed. {mistake}"


def _camera_parts(table: Table, camera: Camera, home: Path) -> tuple[Standby, CameraFeed]:
    standby = Standby(partial(_open, camera))
    return standby, CameraFeed(table, standby, saved_tray(home, complain))


def _phones_are_cut_off(pages: "Server | None") -> bool:
    """Whether phones have followed the pages, and no network reaches them now."""
    if pages is None or pages.private or not pages.visited:
        return False
    return pages.invitation() is None


def _open(camera: Camera) -> Source:
    try:
        return open_for_play(camera.lens, load_image, camera)
    except NoCameraError as error:
        if camera.source:
            raise
        raise ZonkcamError("No camera found. Switch off and reseat its cable, or plug in a webcam.") from error


def _panel(
    table: Table,
    settings: Settings,
    home: Path,
    camera_feed: CameraFeed | None,
    pages: "Server | None",
    caller: Caller | None,
) -> AbstractContextManager[Runner]:
    parts, view = settings.parts, table.view
    never_played = not (view.names or view.game)
    has_display = parts.display != "none" and settings is not _CAUTIOUS
    aim_first = never_played and has_display and camera_feed is not None
    setup = panel_setup(table, settings, home, camera_feed, pages, caller)
    return wired_panel(table, parts, replace(setup, aim_first=aim_first, shut_down=systemd.power_switch()))
