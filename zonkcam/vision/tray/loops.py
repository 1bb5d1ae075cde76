"""Candidate outlines from edges: convex loops of straight pieces round a point, bridging gaps.

A hand, a die against the wall or a side that matches the table breaks a rim, but what is left of it still turns one
way all round. The edge of the picture may stand in for a side.
"""

import cv2
import numpy as np

from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.geometry import Floats, cross, hull, length, on_frame

SHORTEST, LONGEST = 7, 50
MOST_PIECES = 170
STARTS = 36
FRAME_WORTH = 0.3
SLACK = 2.0  # pixels by which a loop may turn the wrong way
NEAREST = 18  # pixels from the centre to a piece's line
MOST_OVERLAP = 0.15  # radians by which a piece may begin before the last one ends
LINK_COST, GAP_COST = 0.02, 0.001  # for each link, and for each pixel that it bridges
LEAST_COVER = 0.4  # of the way round, weighted by worth
LEAST_TURN = 0.3  # the sine of a corner's angle
CORNER_REACH = 1.2  # times the gap between two pieces
NEVER = -1e6


def find_pieces(sketch: Sketch) -> tuple[Floats, Floats]:
    """Return straight pieces of edge as pairs of ends, and what a unit of each is worth."""
    light, green_red, blue_yellow = np.moveaxis(sketch.lab, 2, 0)
    pieces = _cut(np.concatenate([_lines(light * 2, 1), _lines(green_red + 128, 2), _lines(blue_yellow + 128, 2)]))
    pieces = pieces[~on_frame(pieces, sketch.shape).all(axis=1)]
    spans = pieces[:, 1] - pieces[:, 0]
    points = pieces[:, :1] + spans[:, None] * np.linspace(0.1, 0.9, 5)[:, None]
    worth = sketch.clarity(points, spans[:, None, ::-1] * (1, -1)).mean(axis=1)
    best = np.argsort(-(worth**3) * length(spans), kind="stable")[:MOST_PIECES]
    frame = _frame_pieces(sketch)
    return np.concatenate([pieces[best], frame]), np.concatenate([worth[best], np.full(len(frame), FRAME_WORTH)])


def loops_round(centre: Floats, pieces: Floats, worth: Floats) -> list[Floats]:
    """Return, for each of the weightiest pieces, the loop through it that covers most of the way round."""
    ends, gains = _in_turn(pieces - centre, worth)
    if len(ends) < 3:
        return []
    chains = _best_chains(_links(ends), gains)
    return [_close(ends[list(chain)]) + centre.astype(np.float32) for chain in sorted(chains)]


def _lines(channel: Floats, step: int) -> Floats:
    small = cv2.resize(channel, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    gain = 0.5 if step == 1 else 1.0
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8, 0.6, 0.8 if step == 1 else 1.5)
    found = detector.detect((small * gain).clip(0, 255).astype(np.uint8))[0]
    lines: Floats = np.zeros((0, 2, 2)) if found is None else (found.reshape(-1, 2, 2) + 0.5) * step - 0.5
    return lines[length(lines[:, 1] - lines[:, 0]) >= SHORTEST * step]


def _cut(lines: Floats, longest: float = LONGEST) -> Floats:
    """Cut long lines into pieces.

    A plank's edge or a shadow may carry a side on past its corner, so a loop must be free to use only part.
    """
    parts = np.ceil(length(lines[:, 1] - lines[:, 0]) / longest).astype(int)
    line = np.repeat(np.arange(len(lines)), parts)
    part = np.arange(len(line)) - (parts.cumsum() - parts)[line]
    shares = (part[:, None] + (0, 1)) / parts[line, None]
    pieces: Floats = lines[line, :1] + (lines[line, 1:] - lines[line, :1]) * shares[..., None]
    return pieces


def _frame_pieces(sketch: Sketch) -> Floats:
    bottom, right = sketch.shape[0] - 0.5, sketch.shape[1] - 0.5
    corners = np.array([(-0.5, -0.5), (right, -0.5), (right, bottom), (-0.5, bottom)])
    return _cut(np.stack([corners, np.roll(corners, -1, axis=0)], axis=1), LONGEST * 0.7)


def _in_turn(ends: Floats, worth: Floats) -> tuple[Floats, Floats]:
    """Return the pieces that face the origin, pointing and sorted clockwise, and the worth of each one's angle."""
    turn = cross(ends[:, 0], ends[:, 1])
    ends = np.where(turn[:, None, None] > 0, ends, ends[:, ::-1])
    angle = np.arctan2(abs(turn), (ends[:, 0] * ends[:, 1]).sum(axis=1))
    facing = np.flatnonzero(abs(turn) > NEAREST * length(ends[:, 1] - ends[:, 0]))
    middles = ends[facing].mean(axis=1)
    order = facing[np.argsort(np.arctan2(middles[:, 1], middles[:, 0]), kind="stable")]
    return ends[order].astype(np.float32), (angle * worth)[order].astype(np.float32)


def _links(ends: Floats) -> Floats:
    """Return a matrix whose [i, j] is what it costs to go on from piece i to piece j."""
    first, last = ends[:, 0], ends[:, 1]
    heading = (last - first) / length(last - first)[:, None]
    inward = np.minimum(*(cross(heading[:, None], end[None] - first[:, None]) for end in (first, last)))
    apart = length(first[None] - last[:, None])
    convex = np.minimum(inward, inward.T) > -SLACK - 0.03 * apart
    gap = np.arctan2(cross(last[:, None], first[None]), last @ first.T)
    middles = first + last
    onward = cross(middles[:, None], middles[None]) > 0
    allowed = convex & onward & (gap > -MOST_OVERLAP)
    links: Floats = np.where(allowed, np.minimum(gap, 0) - LINK_COST - apart * GAP_COST, NEVER)
    return links.astype(np.float32)


def _best_chains(links: Floats, gains: Floats) -> set[tuple[int, ...]]:
    count = len(gains)
    starts = np.argsort(-gains, kind="stable")[:STARTS]
    rows = np.arange(len(starts))
    order = (starts[:, None] + np.arange(count + 1)) % count
    totals = np.full((len(starts), count), NEVER, np.float32)
    totals[rows, starts] = 0
    before = np.zeros(totals.shape, int)
    arrivals = np.ascontiguousarray(links.T)
    for piece in order.T[1:]:
        options = totals + arrivals[piece]
        before[rows, piece] = chosen = options.argmax(axis=1)
        totals[rows, piece] = options[rows, chosen] + gains[piece]
    closed = totals[rows, starts] > LEAST_COVER * 2 * np.pi
    return {_trace(before[row], int(starts[row])) for row in rows[closed]}


def _trace(before: Floats, start: int) -> tuple[int, ...]:
    chain = [start]
    while (piece := int(before[chain[-1]])) != start:
        chain.append(piece)
    return tuple(sorted(chain))


def _close(ends: Floats) -> Floats:
    """Joins the pieces, through the corner where two would meet if that is close by."""
    spans = ends[:, 1] - ends[:, 0]
    following, gaps = np.roll(spans, -1, axis=0), np.roll(ends[:, 0], -1, axis=0) - ends[:, 1]
    turn = cross(spans, following)
    reach = spans * (cross(gaps, following) / np.maximum(turn, 1e-6))[:, None]
    corner = (turn > LEAST_TURN * length(spans) * length(following)) & (length(reach) < CORNER_REACH * length(gaps))
    return hull(np.concatenate([ends.reshape(-1, 2), (ends[:, 1] + reach)[corner]]))
