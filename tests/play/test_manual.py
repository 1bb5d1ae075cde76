"""The manual against the product."""

import re
from pathlib import Path

from zonkcam.game import PRESETS
from zonkcam.game.rules import KEYS
from zonkcam.house_rules import load_rules, rules_from

DOCS = Path(__file__).parents[2] / "docs"


def example(page):
    return re.search(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_table_of_house_rules_gives_the_presets():
    rows = re.findall(r"^\| `(\w+)` \| .*? \| (.*) \|$", (DOCS / "rules.md").read_text("utf-8"), re.MULTILINE)
    assert tuple(key for key, _ in rows) == KEYS
    for column, preset in enumerate(PRESETS.values()):
        assert rules_from({key: values.split(" | ")[column] for key, values in rows} | {"name": preset.name}) == preset


def test_the_example_files_load(zonkcam, home):
    (home / "ours.toml").write_text(example("rules.md"))
    assert load_rules("ours.toml", home).three_pairs == 750
    (home / "settings.toml").write_text(example("settings.md"))
    assert zonkcam("settings", "--json").lines[0]["game"] == {"rules": "farkle", "players": ["Ada", "Ben"]}


def test_the_odds_are_as_printed(zonkcam):
    shown = re.findall(r"\$ zonkcam (odds.*?)\n(.*?)```", (DOCS / "coach.md").read_text("utf-8"), re.DOTALL)
    assert len(shown) == 2
    for command, output in shown:
        assert zonkcam(*command.split()).out == output
