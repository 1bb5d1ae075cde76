from dataclasses import replace
from functools import reduce

import pytest

from zonkcam import game
from zonkcam.game import FARKLE, PRESETS, ZONK, IllegalMoveError, Kind, Outcome, moves
from zonkcam.game.card import card
from zonkcam.game.series import BLOCK, Series
from zonkcam.game.sheet import sheet

BUST = {5: "22346", 6: "223346"}


def move_for(state, step):
    if step == "bank":
        return game.bank(state)
    return game.throw(state, map(int, step)) if isinstance(step, str) else step


def play(state, *steps):
    for step in steps:
        state = game.apply(state, move_for(state, step))
    return state


def new(rules=ZONK, names="AB", **changes):
    return game.new_game(replace(rules, **changes), names)


def announced(state, step):
    move = move_for(state, step)
    return game.announce(state, move, game.apply(state, move))


def totals(state):
    return [player.total for player in state.players]


def test_the_count_of_the_next_throw_gives_the_best_keep():
    assert play(new(), "11523", "1234").kept_points == 100
    assert play(new(), "11523", "123").kept_points == 200


def test_dice_seen_kept_beat_the_best_keep():
    state = play(new(), "11523")
    assert game.apply(state, game.throw(state, (1, 2, 3, 4), kept=[5])).kept_points == 50
    with pytest.raises(IllegalMoveError, match="keeping 2"):
        game.throw(state, (1, 2, 3, 4), kept=[2])


def test_a_combination_counts_only_within_one_throw():
    assert totals(play(new(), "52346", "5523", "bank")) == [150, 0]


@pytest.mark.parametrize(
    ("state", "step", "reason"),
    [
        (new(), "bank", "has not thrown"),
        (new(), "1234", "throw 5 dice, not 4"),
        (play(new(), "12246"), "123", "throw 4 dice, not 3"),
        (play(new(), "12246"), "12345", "throw 4 dice, not 5, or bank"),
        (play(new(target=500), "12345"), "bank", "hot dice cannot be banked"),
        (play(new(), "11155"), "12", "hot dice: throw 5 dice"),
        (play(new(), "12246"), moves.Bank(5000), "worth 100"),
        (new(), moves.Throw((1, 2, 2, 4, 6), 5000), "do not score that"),
        (new(FARKLE), moves.Zonk(), "voids the throw"),
        (play(new(opening=500), "12246"), "bank", "a first bank needs 500"),
        (play(new(PRESETS["zilch"]), "122346"), "bank", "a bank needs 300"),
        (play(new(), moves.Pause()), "12246", "paused"),
        (play(new(target=100), "12246", "bank"), "12246", "A has won"),
        (play(new(), moves.End()), moves.Skip(), "was ended"),
        (new(), moves.Hit(1), "nobody is governor"),
        (new(), moves.Join("a"), "cannot both be called"),
        (new(), moves.Rename(0, "B"), "cannot both be called"),
        (new(names="A"), moves.Leave(0), "last player"),
        (new(), moves.GiveTurn(-1), "no such player"),
        (new(), moves.Amend(0, Outcome.BUST), "no turn 1"),
        (new(), moves.BustWasZonk(), "no bust"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(state, step, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(state, step)


@pytest.mark.parametrize(
    "names", [[], ["Zoë", "ZOE\u0308"], [" "], ["\u200b"], ["a\x1b[2J"], ["x" * 33], map(str, range(51))]
)
def test_bad_names_are_refused(names):
    with pytest.raises(IllegalMoveError):
        game.new_game(ZONK, names)


def test_optional_hot_dice_may_be_banked_or_kept_in_part():
    state = play(new(FARKLE), "111555")
    assert totals(play(state, "bank")) == [1500, 0]
    assert play(state, "523").kept_points == 1000


def test_the_opening_is_asked_only_once():
    assert totals(play(new(names="A", opening=500), "11123", "bank", "52246", "bank")) == [550]


def test_the_third_bust_running_costs_and_restarts_the_count():
    state = new(names="A", three_busts=500)
    assert [totals(play(state, *[BUST[5]] * count))[0] for count in (2, 3, 5, 6)] == [0, -500, -500, -1000]
    assert totals(play(state, BUST[5], BUST[5], "12246", "bank", BUST[5])) == [100]


def test_a_zonk_and_a_bust_that_was_one():
    assert play(new(), "12246", moves.Zonk()).turns[0].outcome is Outcome.ZONK
    state = play(new(), BUST[5], moves.BustWasZonk())
    assert (state.turns[0].outcome, state.players[0].busts, state.players[0].zonks) == (Outcome.ZONK, 0, 1)


def test_no_straight_is_announced():
    assert "no straight: 50" in announced(new(), "23456")[0].text


def banked(state, *amounts):
    """Turns of any value, by way of amendment."""
    for points in amounts:
        state = play(state, BUST[state.rules.dice])
        state = play(state, moves.Amend(len(state.turns) - 1, Outcome.BANK, points)) if points else state
    return state


@pytest.mark.parametrize(
    ("banks", "terms"), [([1250], 1), ([900, 300], 1), ([950, 50], 1), ([1250, 650], 1), ([1250, 750], 2), ([3100], 1)]
)
def test_terms_as_governor(banks, terms):
    assert len(banked(new(names="A"), *banks).terms) == terms


def test_climbing_back_to_zero_makes_no_governor():
    assert banked(new(names="A", three_busts=500), 0, 0, 0, 500).governor is None


def test_the_governors_hit_comes_once_a_term_and_is_tallied():
    state = banked(new(names="ABC"), 1000)
    assert "another player" in game.refusal(state, moves.Hit(0))
    state = play(state, moves.Hit(2))
    assert "once a term" in game.refusal(state, moves.Hit(1))
    assert [state.hits_taken(seat) for seat in range(3)] == [3, 1, 2]
    state = banked(state, 1000)
    assert (state.governor.name, state.hit_available) == ("B", True)
    assert [state.hits_taken(seat) for seat in range(3)] == [3, 2, 2]


def test_the_final_round_gives_everyone_else_one_turn():
    state = banked(new(FARKLE, "ABC", target=1000), 0, 1000)
    assert (state.final_round, state.winner) == (True, None)
    assert banked(state, 1500).winner is None
    assert banked(state, 1500, 0).winner.name == "C"
    assert banked(state, 1000, 1000).winner.name == "B"
    assert play(state, moves.Skip(), moves.Leave(0)).winner.name == "B"
    assert "last turn" in game.refusal(state, moves.GiveTurn(1))


def test_amending_keeps_later_turns_and_all_else_follows():
    state = play(banked(new(target=2000), 500, 1000, 600), "12246")
    assert state.governor.name == "A"
    state = play(state, moves.Amend(0, Outcome.ZONK))
    assert (totals(state), state.governor.name, state.at_stake) == ([600, 1000], "B", 100)
    state = play(state, moves.Amend(0, Outcome.BANK, 1400))
    assert state.winner.name == "A"
    assert play(state, moves.Amend(2, Outcome.BUST), "bank").players[1].total == 1100


def test_players_come_and_go():
    state = play(new(names="ABC"), "12246", moves.GiveTurn(1), "bank", moves.Join("D"), moves.Leave(2))
    assert (totals(state), state.player.name) == ([0, 100, 0, 0], "D")
    state = play(state, moves.Rename(3, "Dee"), moves.Join("c"), moves.Skip())
    assert ([player.name for player in state.seated], state.player.name) == (["A", "B", "C", "Dee"], "A")


def test_a_turn_out_of_order_never_overwrites_the_sheet():
    state = play(new(), "12246", "bank", moves.GiveTurn(0), BUST[5], moves.Zonk())
    rows = [[cell and cell.text for cell in row] for row in sheet(state, {1: "Drat"})]
    assert rows == [["100", None], ["Drat", "ZonK!"]]


@pytest.mark.parametrize(
    ("changes", "smokes"), [({}, True), ({"bong_name": "crown"}, False), ({"bong_every": 0}, False)]
)
def test_only_a_bong_mentions_smoking(changes, smokes):
    rules = replace(ZONK, target=1100, **changes)
    state, text, kinds = game.Game(rules), str(card(rules)), set()
    for step in (game.start("AB"), moves.Hit(0), "12345", "12246", "bank", moves.Hit(0), moves.Hit(1), moves.Hit(1)):
        move = move_for(state, step)
        if reason := game.refusal(state, move):
            text += reason
            continue
        events, state = announced(state, move), game.apply(state, move)
        text += " ".join(event.text for event in events)
        kinds |= {event.kind for event in events}
    assert Kind.WIN in kinds
    assert [word in text for word in ("bong", "toke", " hit", "stash")] == [smokes] * 4


@pytest.mark.parametrize("length", [0, 1, BLOCK, BLOCK + 1, 2 * BLOCK + 5])
def test_a_series_reads_as_a_tuple_and_is_untouched_by_those_made_from_it(length):
    series, plain = reduce(Series.plus, range(length), Series()), tuple(range(length))
    assert tuple(series.plus("a").with_last("b")) == (*plain, "b")
    assert (tuple(series), len(series), bool(series)) == (plain, length, bool(length))
    assert [series[index] for index in range(-length, length)] == [*plain, *plain]
    assert (series[-1:], series[1:], series[:BLOCK]) == (plain[-1:], plain[1:], plain[:BLOCK])
    for beyond in (length, -length - 1):
        with pytest.raises(IndexError):
            series[beyond]


def test_house_rules_keep_their_presets_word_for_a_bust():
    assert announced(new(PRESETS["zilch"], name="zilch (house rules)", no_score=0), BUST[6])[1].text[:6] == "Zilch!"
