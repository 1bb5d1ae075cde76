"""The house rules as a form. It lists every key of the rules, and `house_rules` reads it as it would a file."""

from dataclasses import dataclass

from zonkcam.game import PRESETS, Rules
from zonkcam.game.card import HELP
from zonkcam.game.rules import KEYS, NUMBER_KEYS

_LABELS = {
    "three_ones": "Three 1s",
    "many_of_a_kind": "Four, five and six alike",
    "high_straight_busts": "2-3-4-5-6 is a bust",
    "four_and_pair": "Four and a pair",
    "no_score": "Nothing in six dice",
    "opening": "Least first bank",
    "min_bank": "Least bank",
    "three_busts": "Three busts running",
    "off_tray": "A die off the tray",
    "bong_every": "A new governor every",
    "bong_name": "The governor holds the",
}
_CHOICES = {
    "dice": {"5": "Five", "6": "Six"},
    "high_straight_busts": {"false": "No", "true": "Yes"},
    "hot_dice": {"forced": "Must be thrown", "optional": "May be banked"},
    "off_tray": {"zonk": "Is a ZonK", "rethrow": "Is thrown again"},
    "finish": {"at-once": "At once", "final-round": "After a final round"},
}
_FIRST = ("bong_name", "bong_every")


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    help: str
    value: str
    choices: dict[str, str]
    numeric: bool


def fields(rules: Rules, base: Rules) -> list[Field]:
    """Without the target, which has its own place."""
    keys = [*_FIRST, *(key for key in KEYS if key not in (*_FIRST, "target"))]
    named = "" if rules.name in (base.name, f"{base.name} (house rules)") else rules.name
    listed = [
        Field(
            key,
            _LABELS.get(key, key.replace("_", " ").capitalize()),
            "" if key in _CHOICES else HELP[key],
            _typed(rules, key),
            _CHOICES.get(key, {}),
            key in NUMBER_KEYS,
        )
        for key in keys
    ]
    return [*listed, Field("name", "A name for these rules", "", named, {}, False)]


def base_of(rules: Rules) -> Rules:
    """The preset that these rules are named after, or else the nearest."""
    nearest = min(PRESETS.values(), key=lambda preset: sum(getattr(preset, k) != getattr(rules, k) for k in KEYS))
    return PRESETS.get(rules.name.partition(" ")[0], nearest)


def _typed(rules: Rules, key: str) -> str:
    value = getattr(rules, key)
    if key == "bong_name":
        return rules.bong_name if rules.bong_every else ""
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
