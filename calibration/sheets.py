"""Draws mat.pdf, test-card.pdf and mounting.png beside this file: python -m calibration.sheets"""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from calibration.heights import CAMERAS, SHOEBOX, height

PAGE = (279, 210)  # millimetres that fit both A4 and Letter
FRAME = (10, 10, 269, 200)
DPI = 300
BLACK, GREY, PALE, WHITE = 0, 130, 215, 255
DIE = 16
PIPS = {1: [(0, 0)], 2: [(-1, 1), (1, -1)], 4: [(-1, -1), (1, -1), (-1, 1), (1, 1)]}
PIPS |= {3: PIPS[2] + PIPS[1], 5: PIPS[4] + PIPS[1], 6: [*PIPS[4], (-1, 0), (1, 0)]}

Point = tuple[float, float]


class Sheet:
    """A grey picture drawn on in millimetres."""

    def __init__(self, size: Point, dpi: float = DPI) -> None:
        self._scale = dpi / 25.4
        self.pixels = np.full(self._at(size)[::-1], WHITE, np.uint8)

    def fill(self, points: Sequence[Point], ink: int = BLACK) -> None:
        cv2.fillPoly(self.pixels, [np.array([self._at(point) for point in points])], (ink,), cv2.LINE_AA)

    def box(self, left: float, top: float, right: float, bottom: float, ink: int = BLACK) -> None:
        self.fill([(left, top), (right, top), (right, bottom), (left, bottom)], ink)

    def line(self, *points: Point, width: float = 0.3, ink: int = BLACK) -> None:
        path = np.array([self._at(point) for point in points])
        cv2.polylines(self.pixels, [path], False, (ink,), max(round(width * self._scale), 1), cv2.LINE_AA)

    def dot(self, centre: Point, radius: float, ink: int) -> None:
        cv2.circle(self.pixels, self._at(centre), round(radius * self._scale), (ink,), -1, cv2.LINE_AA)

    def write(self, text: str, middle: Point, size: float = 3, ink: int = BLACK) -> None:
        font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, size * self._scale / 22, max(round(size * self._scale / 12), 1)
        (width, tall), _ = cv2.getTextSize(text, font, scale, weight)
        x, y = self._at(middle)
        cv2.putText(self.pixels, text, (x - width // 2, y + tall // 2), font, scale, (ink,), weight, cv2.LINE_AA)

    def _at(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self._scale), round(point[1] * self._scale)


def mat() -> Sheet:
    """The frame shows on a white table, and the paper's own edge on a dark one."""
    sheet = Sheet(PAGE)
    left, top, right, bottom = FRAME
    sheet.box(left, top, right, bottom)
    sheet.box(left + 6, top + 6, right - 6, bottom - 6, WHITE)
    sheet.write("zonkcam", (PAGE[0] / 2, bottom - 3), 2.5, WHITE)
    return sheet


def card() -> Sheet:
    """A face near each corner shows whether the whole tray is in focus."""
    sheet = mat()
    for face in range(1, 7):
        _face(sheet, face, 45 + (face - 1) % 3 * 94.5, 42 if face <= 3 else 168)
    sheet.write("Test card: zonkcam should read 1 2 3 4 5 6", (PAGE[0] / 2, 72), 4)
    for group, bar in enumerate((2, 1.5, 1, 0.75)):
        left = 72 + group * 38
        for stripe in range(round(10 / bar)):
            sheet.box(left + 2 * stripe * bar, 86, left + (2 * stripe + 1) * bar, 96)
        sheet.write(f"{bar} mm", (left + 9, 101), 2.5)
    sheet.write("In focus, the 1 mm bars are distinct in the camera's picture.", (PAGE[0] / 2, 111))
    sheet.line((89.5, 130), (189.5, 130))
    for tick in range(11):
        sheet.line((89.5 + tick * 10, 130), (89.5 + tick * 10, 127 if tick % 5 else 124))
    sheet.write("Printed at actual size, this rule is 10 cm long.", (PAGE[0] / 2, 137))
    return sheet


def _face(sheet: Sheet, face: int, x: float, y: float) -> None:
    corner = 2.0
    flat = DIE / 2 - corner
    sheet.box(x - DIE / 2, y - flat, x + DIE / 2, y + flat)
    sheet.box(x - flat, y - DIE / 2, x + flat, y + DIE / 2)
    for across, down in PIPS[4]:
        sheet.dot((x + across * flat, y + down * flat), corner, BLACK)
    for across, down in PIPS[face]:
        sheet.dot((x + across * DIE * 0.26, y + down * DIE * 0.26), DIE * 0.095, WHITE)


def mounting() -> Sheet:
    """A shoebox from its narrow end under a Camera Module 3, to scale."""
    sheet, view, wall = Sheet((190, 135), 140), CAMERAS["Camera Module 3"], 11
    lens, half = height(view, SHOEBOX, wall), SHOEBOX[1] / 2
    hidden, seen = half * lens / (lens - wall), lens * float(np.tan(np.radians(view[1] / 2)))

    def at(across: float, up: float) -> Point:
        return 95 + across * 2.2, 118 - up * 2.2

    for side in (-1, 1):
        sheet.fill([at(side * half, 0), at(side * half, wall), at(side * hidden, 0)], PALE)
        sheet.line(at(0, lens), at(side * seen, 0), ink=GREY)
        sheet.line(at(0, lens), at(side * hidden, 0), ink=PALE)
    sheet.line(at(-40, 0), at(40, 0), width=0.6)
    sheet.line(at(-half, wall), at(-half, 0.3), at(half, 0.3), at(half, wall), width=0.9)
    sheet.line(at(-32, 0), at(-32, lens + 2), at(0, lens + 2), width=1.5, ink=GREY)
    sheet.box(*at(-1.8, lens + 2.6), *at(1.8, lens))
    for across in (-5, 1, 4.5, 15):
        sheet.box(*at(across - 0.8, 2), *at(across + 0.8, 0.3), GREY)
    sheet.line(at(24, lens), at(26, lens), at(25, lens), at(25, 0))
    sheet.line(at(15.2, -0.5), at(17, -3))
    sheet.line(at(-11.5, 1.5), at(-14, -3))
    notes = {
        "camera, straight above the middle": (0, lens + 5),
        "lens height": (32, lens / 2 + 2),
        "(see the table)": (33, lens / 2 - 1),
        "25 cm or more": (0, wall + 6),
        "for hands": (0, wall + 3),
        "tray": (0, wall / 2),
        "hidden by the wall": (-16, -4.5),
        "4 cm of table in view": (19, -4.5),
    }
    for text, place in notes.items():
        sheet.write(text, at(*place), 2.6)
    return sheet


def save_all(folder: Path) -> None:
    for name, sheet in (("mat", mat()), ("test-card", card())):
        page = Pillow.fromarray(sheet.pixels > 127)
        page.save(folder / f"{name}.pdf", resolution=DPI, title=f"zonkcam {name}", creationDate=None, modDate=None)
    Pillow.fromarray(mounting().pixels).save(folder / "mounting.png", optimize=True)


if __name__ == "__main__":
    save_all(Path(__file__).parent)
