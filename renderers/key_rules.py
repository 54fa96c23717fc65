"""The key's opening pages: the mode, the clock, how things are resolved and the rivals' tables."""

from collections.abc import Iterator
from string import Template
from typing import ClassVar

from msgspec.structs import asdict

from crawl.content.tables import RuleSection, Tables
from crawl.english import counted
from crawl.gametime import clock, span
from crawl.level.model import Level
from crawl.rules.clock import ClockRules
from crawl.rules.combat import Combat
from crawl.rules.hazards import HazardRules
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules, RivalTable
from renderers.markdown import bullet, escaped, heading, table

_RIVAL_TABLES: dict[str, dict[RivalTable, str]] = {
    "quest": {"way-in": "On the way in", "way-out": "On the way out"},
    "escape": {"way-out": "The rival"},
    "arena": {"fighting": "The rival"},
}


class KeyWords(RuleSection, frozen=True):
    section: ClassVar[str] = "key"
    mode: dict[str, tuple[str, ...]]
    rivals: dict[str, tuple[str, ...]]  # by layout
    play: dict[str, str]


def rules_pages(level: Level, tables: Tables) -> Iterator[str]:
    """Blocks of Markdown."""
    words, mode, numbers = tables.rules(KeyWords), mode_rules(tables, level.mode), _numbers(level, tables)

    def filled(text: str) -> str:
        return Template(text).safe_substitute(numbers)

    def points(texts: tuple[str, ...]) -> str:
        return "\n".join(f"- {escaped(filled(text))}" for text in texts)

    yield heading(2, mode.title)
    yield escaped(mode.goal)
    yield points(words.mode.get(level.mode, ()))
    yield heading(2, "The clock")
    yield "Times such as 2:30 are hours and minutes from the start."
    yield _costs(tables.rules(ClockRules))
    yield heading(2, "Running it")
    yield "Where the book is silent, these are house rules."
    yield "\n".join(bullet(topic, filled(text)) for topic, text in words.play.items())
    yield heading(2, "Rivals")
    yield points(words.rivals[mode.layout] + _seasoning(tables.rules(RivalRules), mode.layout))
    for name, title in _RIVAL_TABLES[mode.layout].items():
        yield table(("d100", title), _rival_rows(tables.rules(RivalRules), name))


def _numbers(level: Level, tables: Tables) -> dict[str, object]:
    """Everything that a $name in the key's words can stand for."""
    hazards = tables.rules(HazardRules)
    sections = (tables.rules(ClockRules), tables.rules(Combat), tables.rules(RivalRules), hazards)
    *lower, top = hazards.moods
    moods = [f"up to {row.up_to} {row.mood}" for row in lower] + [f"otherwise {top.mood}"]
    return {name: value for section in sections for name, value in asdict(section).items()} | {
        "limit": clock(level.limit),
        "tick": span(level.tick),
        "closes_after": mode_rules(tables, level.mode).closes_after,
        "commentary": ", ".join(f"{grade} {dice:+}" for grade, dice in hazards.commentary.items()),
        "tempers": ", ".join(f"{temper} {bonus:+}" for temper, bonus in hazards.temper.items()),
        "moods": ", ".join(moods),
        "morale_loss": f"{hazards.morale_loss:.0%}",
        "known_trap_steps": counted(hazards.known_trap_steps, "step"),
    }


def _costs(rules: ClockRules) -> str:
    costs = {
        "Enter a new room and look it over": rules.new_room,
        "Pass through a known room": rules.known_room,
        "A combat turn": rules.combat_turn,
        "Talk or barter": rules.talk,
        "Pick or force a lock, each try": rules.lock,
        "Disarm a trap, each try": rules.disarm,
        "Search a room": rules.search,
        "First Aid": rules.first_aid,
        "Dig through rubble": rules.dig,
        "Rest": rules.rest,
        "A turn each, when PCs split up": rules.round,
    }
    return table(("Action", "Time"), costs.items())


def _seasoning(rules: RivalRules, layout: str) -> tuple[str, ...]:
    note = "These rivals are seasoned: after $way_in_rolls rolls they wait for the party to turn back."
    return (note,) if rules.seasoned and layout == "quest" else ()


def _rival_rows(rules: RivalRules, name: RivalTable) -> Iterator[tuple[str, str]]:
    results = {
        "killed": "is killed",
        "nothing": "carries on",
        "treasure": f"finds {rules.treasure_gp} GP",
        "way-out": "finds the way out",
        "weapon": "finds a weapon",
        "encounter": "meets a random PC" if rules.meetings else "carries on",
    }
    low = 1
    for row in rules.rows(name):
        ends = dict.fromkeys(f"{end % 100:02}" for end in (low, row.up_to))
        yield "-".join(ends), results[row.result]
        low = row.up_to + 1
