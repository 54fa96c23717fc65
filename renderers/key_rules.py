"""The rules that the key and the packet tell: the mode, the clock, play and the rivals' tables."""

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
from crawl.rules.endless import EndlessRules, QuestRules
from crawl.rules.hazards import HazardRules
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules, RivalTable
from renderers.markdown import bullet, escaped, heading, table
from renderers.terms import SPLINTER, Terms

TIMES = "Times such as 2:30 are hours and minutes from the start."
HOUSE_RULES = "Where the book is silent, these are house rules."

_RIVAL_TABLES: dict[str, dict[RivalTable, str]] = {
    "quest": {"way-in": "On the way in", "way-out": "On the way out"},
    "escape": {"way-out": "The rival"},
    "arena": {"fighting": "The rival"},
    "team-arena": {"fighting": "The rival"},
    "flags": {"fighting": "The rival", "way-out": "On the way out"},
    "survival": {"surviving": "The rival"},
    "hunt": {"surviving": "The rival"},
    "exploration": {"surviving": "The rival"},
    "adventure": {"surviving": "The rival"},
}


class KeyWords(RuleSection, frozen=True):
    section: ClassVar[str] = "key"
    mode: dict[str, tuple[str, ...]]
    rivals: dict[str, tuple[str, ...]]  # by layout
    play: dict[str, str]


class LevelRules:
    """The rules in force on one level, as plain text."""

    def __init__(self, level: Level, tables: Tables, terms: Terms = SPLINTER) -> None:
        words, rivals, numbers = tables.rules(KeyWords), tables.rules(RivalRules), _numbers(level, tables)
        self.terms, numbers = terms, numbers | terms.numbers()
        self.heading = f"Running it with {terms.title}" if terms.title else "Running it"

        def filled(text: str) -> str:
            return Template(text).safe_substitute(numbers)

        self.mode = mode = mode_rules(tables, level.mode)
        self.mode_points = [filled(text) for text in words.mode.get(level.mode, ())]
        self.costs = _costs(tables.rules(ClockRules))
        self.topics = {topic: filled(text) for topic, text in terms.topics(words.play).items()}
        self.rival_points = [
            filled(text) for text in words.rivals[mode.layout] + _seasoning(rivals, mode.layout)
        ]
        self.rival_tables = {
            title: list(_rival_rows(rivals, name)) for name, title in _RIVAL_TABLES[mode.layout].items()
        }


def rules_pages(level: Level, tables: Tables, terms: Terms = SPLINTER) -> Iterator[str]:
    """Blocks of Markdown."""
    rules = LevelRules(level, tables, terms)
    yield heading(2, rules.mode.title)
    yield escaped(rules.mode.goal)
    yield _points(rules.mode_points)
    yield heading(2, "The clock")
    yield TIMES
    yield table(("Action", "Time"), rules.costs.items())
    yield heading(2, rules.heading)
    yield HOUSE_RULES
    yield "\n".join(bullet(topic, text) for topic, text in rules.topics.items())
    yield from (table(head, rows) for head, *rows in terms.conversions())
    yield heading(2, "Rivals")
    yield _points(rules.rival_points)
    for title, rows in rules.rival_tables.items():
        yield table(("d100", title), rows)


def _points(texts: list[str]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def _numbers(level: Level, tables: Tables) -> dict[str, object]:
    """Everything that a $name in the key's words can stand for."""
    hazards, mode = tables.rules(HazardRules), mode_rules(tables, level.mode)
    sections = (tables.rules(ClockRules), tables.rules(Combat), tables.rules(RivalRules), hazards)
    *lower, top = hazards.moods
    moods = [f"up to {row.up_to} {row.mood}" for row in lower] + [f"otherwise {top.mood}"]
    endless = tables.rules(EndlessRules)
    every = (endless, tables.rules(QuestRules), *sections)
    return {name: value for section in every for name, value in asdict(section).items()} | {
        "sightings": ", ".join(f"{sight} {points}" for sight, points in endless.points.items()),
        "limit": clock(level.limit),
        "tick": span(level.tick),
        "closes_after": mode.closes_after,
        "hunted_every": mode.hunted_every,
        "head_start": mode.head_start,
        "beat": mode.beat or tables.rules(RivalRules).beat,
        "commentary": ", ".join(f"{grade} {dice:+}" for grade, dice in hazards.commentary.items()),
        "tempers": ", ".join(f"{temper} {bonus:+}" for temper, bonus in hazards.temper.items()),
        "moods": ", ".join(moods),
        "morale_loss": f"{hazards.morale_loss:.0%}",
        "known_trap_steps": counted(hazards.known_trap_steps, "step"),
    }


def _costs(rules: ClockRules) -> dict[str, str]:
    return {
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
