"""The settings, as frozen dataclasses, and their file."""

from zonkcam.settings.file import FILE_NAME, Settings, template
from zonkcam.settings.parts import BUTTONS, UNWIRED, Parts
from zonkcam.settings.sections import Camera, Pages, Pictures, Play

__all__ = ["BUTTONS", "FILE_NAME", "UNWIRED", "Camera", "Pages", "Parts", "Pictures", "Play", "Settings", "template"]
