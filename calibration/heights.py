"""How high to hang the camera: python -m calibration.heights [LENGTH WIDTH] (the tray, in cm)"""

import argparse
import math

# Degrees across and down the full view.
CAMERAS = {
    "Camera Module 2": (62.2, 48.8),
    "Camera Module 3": (66.0, 41.0),
    "Camera Module 3 Wide": (102.0, 67.0),
    "HQ Camera, 6 mm lens": (55.0, 43.0),
    "16:9 webcam, 78° diagonal": (70.4, 43.3),
}
WALLS = {"Flat board": 0, "4 cm walls": 4, "11 cm walls": 11}
SHOEBOX = (33.0, 20.0)
TABLE, HANDS, DIE = 4, 25, 1.6  # cm: to see beyond what the walls hide, to leave over the rim, and a die's edge


def height(view: tuple[float, float], tray: tuple[float, float], wall: float) -> int:
    """The lowest the lens can be, in whole centimetres over the table."""
    lens = math.ceil(wall + HANDS)
    while any(
        side / 2 * lens / (lens - wall) + TABLE > lens * _spread(angle) for angle, side in zip(view, tray, strict=True)
    ):
        lens += 1
    return lens


def table(tray: tuple[float, float] = SHOEBOX) -> str:
    rows = [["Camera", *WALLS], ["---"] * (len(WALLS) + 1)]
    for name, view in CAMERAS.items():
        lenses = [height(view, tray, wall) for wall in WALLS.values()]
        rows.append([name, *(f"{lens} cm, {DIE * 640 / (lens * _spread(view[0])):.0f} px" for lens in lenses)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _spread(degrees: float) -> float:
    return math.tan(math.radians(degrees / 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", type=float, nargs="*", default=SHOEBOX, metavar="CM")
    sides = sorted(parser.parse_args().sides, reverse=True)
    if len(sides) != 2 or not all(0 < side <= 300 for side in sides):
        parser.error("give the tray's length and width in centimetres, such as 33 20")
    print(table((sides[0], sides[1])))
