"""How the picture looks across the rim, all the way round: enough to tell cheaply whether the tray has moved."""

import cv2
import numpy as np

from zonkcam.vision.tray.edges import FAINT, Sketch
from zonkcam.vision.tray.geometry import Floats, cross, on_frame, walk

POINTS = 72
STEP = 0.5  # pixels of the sketch between samples
HALF = 10  # samples each side of the rim
REACH = 56  # samples each way over which a bump is followed
ALIKE = 0.75
HAND_SLACK = 4  # pixels of the sketch by which corners given by hand may miss the rim
PLAIN = 3.0  # a cut across the rim with less contrast than this says nothing


class Rim:
    """The look of the tray's rim in one picture, to compare later pictures with."""

    def __init__(self, sketch: Sketch, corners: Floats) -> None:
        self.lab, self.corners = sketch.lab, corners  # the whole sketch would hold 3 MB of edges
        points, normals = walk(corners, POINTS)
        cuts = _cuts(sketch.lab, points, normals, 0)[:, 0]
        contrast = np.linalg.norm(cuts, axis=1)
        telling = ~on_frame(points, sketch.shape) & (contrast > PLAIN)
        self._points, self._normals = points[telling], normals[telling]
        self._cuts = cuts[telling] / contrast[telling, None]
        self.in_view = float((~on_frame(points, sketch.shape)).mean())
        self.visible = len(self._points) >= POINTS // 8

    def unchanged(self, lab: Floats) -> float:
        """Return the share of the rim that looks as it did. Correlation ignores how bright the light is."""
        return float((self._likeness(lab, 0) > ALIKE).mean()) if self.visible else 1.0

    def follow(self, lab: Floats) -> tuple[Floats, float]:
        """Return the 2x3 matrix of the move after which most of the rim looks as it did, and that share."""
        likeness = self._likeness(lab, REACH)
        middle = self._points.mean(axis=0)
        # How many samples each point moves outward for a pixel across, a pixel down and a degree of turn.
        levers = np.c_[self._normals, np.radians(cross(self._points - middle, self._normals))] / STEP
        move = np.zeros(3)
        for spacing, count, slack in ((3.0, 8, 9), (1.0, 3, 3), (0.25, 4, 1)):
            steps = np.arange(-count, count + 1) * spacing
            moves = move + np.stack(np.meshgrid(steps, steps, steps / 2), axis=-1).reshape(-1, 3)
            lenient = cv2.dilate(likeness.clip(0) ** 2, np.ones((1, slack), np.uint8))
            move = moves[(_after(moves, levers, lenient).mean(axis=1) - 0.002 * abs(moves).sum(axis=1)).argmax()]
        matrix: Floats = cv2.getRotationMatrix2D((float(middle[0]), float(middle[1])), -move[2], 1)
        matrix[:, 2] += move[:2]
        return matrix, float((_after(move[None], levers, likeness) > ALIKE).mean())

    def _likeness(self, lab: Floats, reach: int) -> Floats:
        cuts = _cuts(lab, self._points, self._normals, reach)
        likeness: Floats = (cuts * self._cuts[:, None]).sum(axis=2) / (np.linalg.norm(cuts, axis=2) + 0.3)
        return likeness


def on_edge(sketch: Sketch, corners: Floats, slack: int = 0) -> float:
    """Return the share of the outline in view that has an edge along it, within `slack` pixels."""
    points, normals = walk(corners, POINTS)
    clarity = sketch.clarity(points + normals * np.arange(-slack, slack + 1)[:, None, None], normals[None])
    stretches = clarity.reshape(len(clarity), -1, 3).min(axis=2).max(axis=0)
    seen = ~on_frame(points[1::3], sketch.shape)
    return float((stretches[seen] > FAINT).mean()) if seen.any() else 0.0


def _after(moves: Floats, levers: Floats, likeness: Floats) -> Floats:
    samples = np.rint(moves @ levers.T + REACH).astype(np.int16).clip(0, 2 * REACH)
    found: Floats = likeness[np.arange(len(levers)), samples]
    return found


def _cuts(lab: Floats, points: Floats, normals: Floats, reach: int) -> Floats:
    """Return the slopes of colour along each normal, by point, by shift from -reach to reach, and by sample."""
    offsets = np.arange(-HALF - reach - 1, HALF + reach + 2) * STEP
    places = (points[:, None] + normals[:, None] * offsets[:, None]).astype(np.float32)
    colours = cv2.remap(lab, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    windows = np.lib.stride_tricks.sliding_window_view(colours[:, 2:] - colours[:, :-2], 2 * HALF + 1, axis=1)
    return windows.reshape(len(points), 2 * reach + 1, -1)
