"""All that the camera has lately told the referee: each placement of a die, each escape, and each outage."""

from dataclasses import dataclass, replace

from zonkcam import costs
from zonkcam.scene import Arrival, Die, Evidence, Origin, Scene, assign_origins

LATE_S = 2.0  # a die that is knocked this soon after it came is still in the same throw
SLACK_S = 0.5  # by which two times may be out of order
SHORTEST_OUTAGE_S = 1.0  # in which a throw could come and go
REMEMBERED_S = 20.0
MOST_PLACEMENTS = 40


@dataclass(frozen=True, eq=False)
class Placement:
    """A die's stay in one place. Something that escaped is a placement off the tray, with no `die`."""

    die: Die | None
    evidence: Evidence
    reported: float  # when the referee first heard of it
    clear: bool = False  # at some time while it lay, no die could have lain in the tray unread
    found: float | None = None  # if it came unwatched or out of play: the cost of a throw of such dice

    @property
    def number(self) -> int:
        return self.evidence.placement

    @property
    def since(self) -> float:
        return self.evidence.since

    @property
    def sure(self) -> bool:
        return self.die is None or self.die.sure

    @property
    def is_a_die(self) -> bool:
        """Whether little says that it is no die, or that it has lain there all along."""
        return all(
            each.cost > costs.NO_THROW_MARGIN for each in self.evidence.origins if each.arrival is Arrival.UNKNOWN
        )

    @property
    def flew(self) -> bool:
        """Whether something showed it free of the hand."""
        return self.die is None or (self.found is None and self.cost(Arrival.ROLLED) < costs.NO_FLIGHT)

    def cost(self, arrival: Arrival) -> float:
        """Return the cost of its having come in this way, from no earlier placement."""
        return min(each.cost for each in self.evidence.origins if each.arrival is arrival and each.was is None)


class Observations:
    """The placements by number, with the newest evidence on each."""

    def __init__(self) -> None:
        self.placements: dict[int, Placement] = {}
        self.lying: set[int] = set()
        self.outages: list[tuple[float, float]] = []
        self.blind_since: float | None = None
        self._escapes = 0

    def add(self, scene: Scene, *, in_play: bool) -> list[Placement]:
        """Take in a still scene, and return the placements that are new."""
        found = costs.FOUND_AFTER_OUTAGE if in_play and self.blind_since is not None else costs.FOUND_OUT_OF_PLAY
        self.end_outage(scene.t)
        told = [(die, die.evidence) for die in scene.dice if die.evidence]
        new = []
        for die, evidence in told:
            if (known := self.placements.get(evidence.placement)) is None:
                known = Placement(die, evidence, scene.t)
                if evidence.unwatched or not in_play:
                    known = replace(known, evidence=_unwatched(evidence), found=found)
                new.append(known)
            timeless = replace(known.evidence, seen=evidence.seen, faces=evidence.faces, outside=evidence.outside)
            clear = known.clear or not scene.obscured
            self.placements[known.number] = replace(known, die=die, evidence=timeless, clear=clear)
        for gone in (die.evidence for die in scene.gone):
            if gone and (known := self.placements.get(gone.placement)):
                seen = max(gone.seen, known.evidence.seen)
                self.placements[known.number] = replace(known, evidence=replace(known.evidence, seen=seen))
        self.lying = {evidence.placement for _, evidence in told}
        self._carry_over(new)
        escaped = [self._escape(escape.t, escape.cost, scene.t) for escape in scene.escapes if in_play]
        self._forget(scene.t)
        return new + escaped

    def end_outage(self, t: float) -> None:
        if self.blind_since is not None and t - self.blind_since >= SHORTEST_OUTAGE_S:
            self.outages = [*self.outages[-2:], (self.blind_since, t)]
        self.blind_since = None

    def origins(self, one: Placement, *, thrown: bool) -> list[Origin]:
        """Return its origins, with or without that of being `thrown`. It is no die that was seen elsewhere later."""
        unlinked = (each for each in one.evidence.origins if each.was is None)
        links = (each for each in one.evidence.origins if each.was is not None and self._had_gone(each.was, one))
        return [*(each for each in unlinked if thrown or each.arrival is not Arrival.ROLLED), *links]

    def gist(self) -> object:
        """Return all that the stories depend on, in a form that stays the same while dice only lie or go."""
        times = [one.since for one in self.placements.values()]
        gist: list[object] = [self.outages]
        for number, one in self.placements.items():
            reading = one.sure or one.evidence.faces, one.die and (one.die.face, one.die.inside)
            outlasted = sum(t <= one.evidence.seen for t in times), self.lay_at(one, max(times))
            gist.append((number, one.clear, reading, outlasted))
        return gist

    def lay_at(self, one: Placement, t: float) -> bool:
        """Whether the die may still have been in its place at that time."""
        return one.number in self.lying or one.evidence.seen + SLACK_S >= t

    def _had_gone(self, earlier: int, one: Placement) -> bool:
        return earlier not in self.placements or self.placements[earlier].evidence.seen <= one.since + SLACK_S

    def _carry_over(self, new: list[Placement]) -> None:
        """Let a die that was knocked within its own throw, or slid clear to be read, stand for what it was."""
        _, chosen = assign_origins({one.number: one.evidence.origins for one in new})
        for number, origin in chosen.items():
            now, was = self.placements[number], self.placements.get(origin.was or 0)
            if was is None or was.die is None:
                continue
            thrown = was.cost(Arrival.ROLLED) <= min(each.cost for each in was.evidence.origins)
            # A place that never shows bare, as at a book's edge, puts no bound on when the die came.
            soon = now.evidence.after < was.since + LATE_S and now.since < was.since + 2 * LATE_S
            same_throw = thrown and soon and origin.arrival is Arrival.ROLLED
            slid_clear = not was.sure and was.is_a_die and now.cost(Arrival.CARRIED) <= costs.PUT_DOWN + costs.UNTOUCHED
            if same_throw or (slid_clear and now.evidence.outside > 0):
                then = replace(was.evidence, seen=now.evidence.seen, faces=now.evidence.faces, placement=number)
                self.placements[number] = replace(
                    was, die=now.die, evidence=replace(then, outside=now.evidence.outside)
                )
                del self.placements[was.number]

    def _escape(self, t: float, cost: float, reported: float) -> Placement:
        self._escapes -= 1
        origins = Origin(Arrival.ROLLED, cost), Origin(Arrival.CARRIED, 0.0)
        evidence = Evidence(self._escapes, t, t, t + 2 * LATE_S, origins, (), -costs.MOST)
        self.placements[self._escapes] = Placement(None, evidence, reported, clear=True)
        return self.placements[self._escapes]

    def _forget(self, t: float) -> None:
        """Drop those that went long before the newest came, and any beyond the limit."""
        newest = max((one.since for one in self.placements.values()), default=t)
        gone = [one for one in self.placements.values() if one.number not in self.lying]
        for age, one in enumerate(reversed(gone)):
            if age >= MOST_PLACEMENTS or (age >= MOST_PLACEMENTS // 2 and one.evidence.seen < newest - REMEMBERED_S):
                del self.placements[one.number]


def _unwatched(evidence: Evidence) -> Evidence:
    """Return the evidence with nothing to say whether the die was thrown."""
    links = [each for each in evidence.origins if each.was is not None and each.arrival is Arrival.CARRIED]
    return replace(evidence, origins=(Origin(Arrival.CARRIED, 0.0), Origin(Arrival.ROLLED, 0.0), *links))
