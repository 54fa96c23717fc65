"""A long room to fight in, where a test says how every die falls.

Ann acts first, then Bob, then the creatures. The GM plays them all.
"""

import re
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from crawl.content.things import Attack, Creature, Item, Statistics, Weapon
from crawl.dice.expressions import parse_dice
from crawl.errors import RefusedError
from crawl.play.events import base
from crawl.play.turns import whose_go
from renderers.table.story import story
from tests.play.table import level, of_type, play, sheet, snapshot, start

ATTACKS = (
    Attack("fist", 6, "1d6"),
    Attack("club", 6, "1d6", made=True),
    Attack("sling", 6, "1d6", yards=60, made=True),
    Attack("spark", 6, "1d6", yards=60, kind="shock"),
)
# EF 2, and 2 dice of Omniscience and of Conviction.
OGRE = Creature(
    "ogre", "ogres", 1, "Big.", Statistics(8, 8, 6, 4, 4, 4), 200, ATTACKS, sentient=True, fearless=True
)
HALL = tuple((x, y) for y in range(5) for x in range(6, 66))
FRONT = 10  # Ann's column


def ogre(count=1, **fields):
    return replace(OGRE, count=count, **fields)


def weapon(name, damage="1d6", stone=0.1, **fields):
    return Item(0, name, "weapon", stone=stone, weapon=Weapon(damage, **fields))


def ann(bloodline="mnemonic", harmonics=None, **fields):
    return sheet(
        "Ann", bloodline, **{"speed": 30, "will": 6, "strength": 6} | fields, harmonics=harmonics or {}
    )


def bob(bloodline="mnemonic", harmonics=None, **fields):
    return sheet(
        "Bob", bloodline, **{"speed": 15, "will": 6, "strength": 6} | fields, harmonics=harmonics or {}
    )


class Result(NamedTuple):
    events: list
    asked: list
    text: str

    def dice(self, words):
        """The pool or the dice of each roll that was asked for with these words: `4 dice on 4+`, `2d6+3`."""
        pattern = r", (\d+ di(?:e|ce) (?:on \d\+?|too hard)|[\dd+ x-]+\.$)"
        return [re.search(pattern, text)[1].rstrip(".") for text in self.asked if words in text]

    @property
    def tests(self):
        return self.of(base.Tested)

    def of(self, kind):
        return of_type(self.events, kind)


class Ring:
    """The PCs are in room 2 with the creatures, who stand next to Ann unless `at` gives their distances."""

    def __init__(self, *pcs, foes=(OGRE,), shape="", at=(), fight=True, room=None, rooms=None, **built):
        rooms = {2: {"creatures": tuple(foes), "cells": HALL} | (room or {})} | (rooms or {})
        self.game = start(level(rooms, **built), *pcs)
        self.state = self.game.state
        play(self.game, "place party in 2", *[f"as Ann shape {shape}"] * bool(shape), "dice all")
        if foes:
            play(self.game, "mood hostile")
        self.ann = self["Ann"]
        self.foes = [actor for actor in self.state.present(2) if actor.creature]
        for row, pc in enumerate(self.state.pcs()):
            pc.square = (FRONT, 2 + row)
        for number, foe in enumerate(self.foes):
            foe.square = (FRONT + at[number], 2) if at else (FRONT + 1, 1 + number)
        if fight and foes:
            self.do("fight manual")

    def __getitem__(self, name):
        return self.state.actors[name]

    @property
    def foe(self):
        return self.foes[0]

    @property
    def up(self):
        return whose_go(self.state, self.state.fights[2])

    def profile(self, name="Ann"):
        return self.game.bodies.profile(self[name])

    def ef(self, name="Ann"):
        return self.game.bodies.ef(self[name])

    def do(self, line, rolls=None):
        """`rolls` maps words in a question to its answer. Other pools fail, and other dice show ones."""
        outcome, asked = self.game.play(line), []
        while question := outcome.entry.asks:
            asked.append(question.text)
            given = [answer for words, answer in (rolls or {}).items() if words in question.text]
            outcome = self.game.play(str(given[0]) if given else _worst(question))
        events = list(outcome.events)
        return Result(events, asked, "\n".join(line.text for _, line in story(self.state, events)))

    def until(self, name="Ann", rolls=None):
        """Pass every go until this one's comes round."""
        results = [self.do("end", rolls)] if self.up.name != name else []
        while self.up.name != name:
            results.append(self.do("end", rolls))
        return results

    def next_turn(self, rolls=None):
        return [self.do("end", rolls), *self.until("Ann", rolls)]

    def turns_under(self, name, kind):
        """How many of Ann's goes begin, from this one, before the condition is gone."""
        self.until("Ann")
        count = 0
        while self[name].under(kind):
            self.next_turn()
            count += 1
        return count

    def refuses(self, line, reason):
        before = snapshot(self.game)
        with pytest.raises(RefusedError, match=reason):
            self.do(line)
        if self.game.history.paused:
            self.game.play("undo")
        assert snapshot(self.game) == before


def _worst(question):
    if question.kind != "total":
        return "no"
    return str(parse_dice(question.text.rpartition(", ")[2].rstrip(".")).lowest)
