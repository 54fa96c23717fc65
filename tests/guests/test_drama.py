import json
from collections import Counter
from fractions import Fraction

import pytest

from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.guests.fusion.deck import Dealer, Holding
from crawl.rules.guests.fusion.races import Round, effect_faces
from tests.guests.asking import facts, refusal, system

RULES = system("fusion").rules
DECK = "roll --system fusion deck"


def holding(*cards):
    dealer = Dealer(RULES, None, Dice("deck"))
    dealer.deck.players["Ann"] = Holding(hand=list(cards))
    return dealer


def test_there_are_two_each_of_fifty_cards():
    cards = Counter(holding().deck.pile)
    assert (len(cards), set(cards.values())) == (42 + 7 + 1, {2})


def test_a_card_is_pooled_before_it_is_played_and_only_one_a_round():
    dealer = holding("Hero", "Hero Fails", "Murphy's Law")
    with pytest.raises(SplinterError, match="played from the pool"):
        dealer.play("Ann", "hero")
    dealer.pool("Ann", "hero fails")
    with pytest.raises(SplinterError, match="this round"):
        dealer.pool("Ann", "murphys")
    dealer.next_round()
    dealer.pool("Ann", "murphys")
    dealer.play("Ann", "hero f")
    dealer.play("Ann", "murphy")
    assert [line.rpartition("earns ")[2] for line in dealer.deck.log[-2:]] == ["3 karma.", "4 karma."]


def test_the_end_of_the_night():
    dealer = holding("Hero", "Glory", "Romance", "Idea", "Haste", "Clone")
    dealer.end_night()
    assert dealer.deck.log[-2:] == [
        "Ann earns 5 karma for Hero, Glory and Romance.",
        "Ann must `discard` 1 card.",
    ]


def test_an_empty_pile_is_made_again_from_the_discards():
    dealer = holding()
    dealer.draw("Ann", 100)
    dealer.discard("Ann", "glory")
    dealer.draw("Ann")
    assert dealer.deck.log[-1] == "Ann draws Glory."
    with pytest.raises(SplinterError, match="Every card"):
        dealer.draw("Ann")


def test_the_deck_is_kept_between_commands_and_a_refusal_changes_nothing(sheets):
    assert "Begin with" in refusal(f"{DECK} draw Ann")
    hand = facts(f"{DECK} deal Ann,Bob")["players"]["Ann"]["hand"]
    assert len(hand) == 5
    facts(f'{DECK} discard ann "{hand[0]}"')
    saved = (sheets / "drama-deck.json").read_bytes()
    assert "no player called" in refusal(f"{DECK} draw Bob Cy")
    assert (sheets / "drama-deck.json").read_bytes() == saved
    assert facts(f'{DECK} retrieve bob "{hand[0]}"')["players"]["Bob"]["hand"][5] == hand[0]
    assert json.loads(saved)["format"] == 1
    assert sum(facts("odds --system fusion deck")["cards"].values()) == pytest.approx(1)


def test_a_sheet_stands_for_its_player_before_a_card(sheets):
    card = facts(f"{DECK} deal fusion.toml")["players"]["Kit"]["hand"][0]
    assert facts(f'{DECK} pool fusion.toml "{card}"')["players"]["Kit"]["pool"] == [card]


def test_another_file_is_never_taken_for_a_deck(sheets):
    (sheets / "level.json").write_text('{"format": 1, "rooms": []}')
    for name in ("level.json", "pulp.toml"):
        assert "not a Drama Deck" in refusal(f"{DECK} deal Ann --file {name}")


def test_a_round():
    effects = "Fatigue Inspiration Up Flurry Setback Stymied Breaks Confused"
    assert effect_faces(RULES) == [*effects.split(), *[""] * 12]
    dice = Dice("rounds")
    rounds = [Round.drawn(RULES, dice) for _ in range(2000)]
    assert sum(one.first for one in rounds) == pytest.approx(1000, abs=90)
    assert sum("C" in one.letters for one in rounds) == pytest.approx(1000, abs=90)


def test_an_even_race_is_an_even_chance():
    assert Fraction(facts("odds --system fusion race 2 vs 2")["fraction"]) == Fraction(1, 2)
