"""What the referee asks, and what each button then means."""

from zonkcam.game import Game, score
from zonkcam.game.words import spell_faces
from zonkcam.referee.calls import Question, Topic
from zonkcam.referee.landing import Landing, Manner
from zonkcam.referee.verdict import Finding, Verdict


def needed(landing: Landing, verdict: Verdict, game: Game, *, cups: bool) -> Question | None:
    """What has to be asked before this verdict can stand. `cups`: uncovered dice are no surprise at this table."""
    if verdict.finding is Finding.VOID:
        return None
    if verdict.finding is Finding.MISSING:
        may_be_there = landing.suspect or landing.stacked or landing.doubted or landing.rest.stranger
        return missing(landing, game) if may_be_there or not landing.dice else None
    if verdict.finding is Finding.THROW and landing.doubted:
        return face(landing)
    one_too_many = landing.rest.count > 0 and landing.manner is not Manner.CERTAIN
    if verdict.banks and (one_too_many or landing.manner in (Manner.UNCOVERED, Manner.UNCLEAR)):
        return forgot(landing, game)
    put_down = landing.manner is Manner.UNCOVERED and not cups and not game.throws
    if verdict.finding is Finding.THROW and (put_down or landing.manner is Manner.UNCLEAR or _two_ways(landing, game)):
        return thrown(landing, game)
    if landing.suspect and verdict.open_ended:
        return thrown(landing, game)
    if verdict.finding is not Finding.THROW or not landing.rivals:
        return None
    worth = {score(game.rules, reading.faces).keeps for reading in landing.readings()}
    return knocked(landing) if len(worth) > 1 else None


def _two_ways(landing: Landing, game: Game) -> bool:
    """All the dice rolled: kept ones tossed aside with a throw, or the next player's ZonK."""
    return landing.from_nowhere and landing.total == game.rules.dice and len(landing.inside) in game.due[:-1]


def face(landing: Landing) -> Question:
    die = landing.doubted[0]
    read = " ".join(str(other.face) if other.sure else "?" for other in sorted(landing.inside, key=lambda d: d.x))
    text = f"Please check: {read}. Is that a {die.face}? Hidden? Slide it clear. Cocked? Throw it again."
    return Question(Topic.FACE, text, f"It is a {die.face}", "No throw", "Another face", landing.inside, (die.id,))


def knocked(landing: Landing) -> Question:
    text = f"Please check: a die was knocked. Was the throw {spell_faces(landing.faces)}?"
    doubted = tuple(dict.fromkeys(id_ for id_, _ in landing.rivals))
    return Question(Topic.KNOCKED, text, "Yes", "No throw", "Other dice", landing.inside, doubted)


def missing(landing: Landing, game: Game) -> Question:
    text = "Please check: a die is missing. Hidden? Slide it clear."
    yes = f"Count {spell_faces(landing.faces)}" if len(landing.inside) in game.due else "Throw again"
    doubted = tuple(die.id for die in landing.doubted)
    return Question(Topic.MISSING, text, yes, "No throw", "It left the tray", landing.inside, doubted)


def thrown(landing: Landing, game: Game) -> Question:
    text = f"Please check: did {game.player.name} throw {spell_faces(landing.faces)}?"
    return Question(Topic.THROW, text, "Yes", "No throw", dice=landing.inside)


def forgot(landing: Landing, game: Game) -> Question:
    name = game.player.name
    text = f"Please check: all the dice came. Did {name} bank {game.at_stake}, and the next player throw?"
    return Question(Topic.FORGOT, text, "Bank and go on", "No throw", dice=landing.inside)


def again(landing: Landing) -> Question:
    text = f"Please check: was a cocked die thrown again, which makes {spell_faces(landing.faces)}?"
    return Question(Topic.AGAIN, text, "Yes", "No", dice=landing.inside)


def first_throw(landing: Landing, game: Game) -> Question:
    text = f"The bank is undone. Was {spell_faces(landing.faces)} {game.player.name}'s first throw?"
    return Question(Topic.FIRST_THROW, text, "Yes", "No", dice=landing.inside)


def zonk(game: Game) -> Question:
    name = game.player.name
    return Question(Topic.ZONK, f"{name} has not thrown. ZonK {name} all the same?", "ZonK", "No")
