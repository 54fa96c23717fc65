"""Making a character by questions. Each has a sensible answer ready, and a wrong one is asked again."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import click
from msgspec.structs import astuple, replace

from crawl.content.tables import Tables
from crawl.content.things import Statistics
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.rules.bloodlines import Bloodlines, bloodline_id
from crawl.rules.building import Builder, make_sheet, origin_called
from crawl.rules.characters import Characters, player_skill_points, starting_harmonic_levels, talent_points
from crawl.rules.gear import gear_item
from crawl.rules.harmonics.book import harmonics_of
from crawl.rules.harmonics.using import described
from crawl.rules.legality import broken_rules
from crawl.rules.names import STATISTICS, Named, find_id, squeezed
from crawl.rules.sheet import ATTRIBUTES, SHAPES, Rank, Sheet
from crawl.rules.skills import Skills

T = TypeVar("T")

NONE = "none"


class Interview:
    def __init__(self, tables: Tables, seed: str) -> None:
        self.tables, self.seed = tables, seed
        self.rules = tables.rules(Characters)
        self.lines = tables.rules(Bloodlines)

    def run(self, name: str | None, bloodline: str | None, origin: str | None) -> Sheet:
        """What is given here is not asked."""
        idea = make_sheet(self.tables, self.seed, name=name, bloodline=bloodline, origin=origin)
        click.echo("Enter takes the answer in brackets. You can edit the sheet afterwards.\n")
        name = name or _ask("The Player's name", idea.player.name, str)
        if origin is None:
            _list(
                {key: f"{each.about}, with {each.points} points" for key, each in self.rules.origin.items()}
            )
            origin = _ask("Origin", idea.player.origin, origin_called)
        if bloodline is None:
            _list({line.name: line.about for line in self.lines.bloodline.values()})
            bloodline = _ask("Bloodline", idea.avatar.bloodline, lambda text: bloodline_id(self.tables, text))
        self.builder = Builder(self.tables, self.seed, bloodline)
        idea = make_sheet(self.tables, self.seed, name=name, bloodline=bloodline, origin=origin)
        # What depends on later answers starts empty, so that each answer can be judged as it comes.
        self.sheet = replace(
            idea, player=replace(idea.player, skills={}), avatar=replace(idea.avatar, skills={}, harmonics={})
        )
        for step in (self._player, self._player_skills, self._avatar, self._statistics, self._powers):
            step()
        return self.sheet

    def _player(self) -> None:
        player = self.sheet.player
        for field in ("gender", "appearance", "story"):
            self._change("player", **{field: _ask(field.title(), getattr(player, field), str)})
        lowest, highest = self.rules.attribute_range
        click.echo(
            f"\nShare {self.rules.origin[player.origin].points} points, {lowest} to {highest} each. "
            "Strength gives Life Points, Speed gives Reaction,\n"
            "Wits gives skills and Harmonics, and Will gives Tuning Points."
        )
        _ask(
            "Strength, Speed, Wits, Will",
            " ".join(map(str, player.attributes.values())),
            lambda text: self._change("player", **_numbers(text, ATTRIBUTES)),
        )

    def _player_skills(self) -> None:
        player = self.sheet.player
        costs = listed(f"{name} costs {rank.cost}" for name, rank in self.rules.rank.items())
        points = player_skill_points(self.tables, player.origin, player.wits)
        click.echo(f"\nSpend {points} points on any skills you like: {costs}.")
        idea = self.builder.player_skills(player.origin, player.wits)
        _ask("Player skills", _spelt(idea), lambda text: self._change("player", skills=self._ranks(text)))

    def _avatar(self) -> None:
        click.echo()
        self._change("avatar", name=_ask("The Avatar's name", self.sheet.avatar.name, str))
        sects = {key: self.lines.sect[key] for key in self.builder.line.sects}
        _list({sect.name: f"wants {sect.wants}" for sect in sects.values()})
        choices: dict[str, Named] = {**sects, "": Named(name=NONE)}
        sect = _ask(
            "Sect, or none", self.sheet.avatar.sect or NONE, lambda text: find_id(text, choices, "sect")
        )
        self._change("avatar", sect=sect)

    def _statistics(self) -> None:
        bodies = [self.builder.line.body(shape) for shape in SHAPES]
        _list(
            {
                body.name: ", ".join(
                    f"{s.title()} {body.modifiers[s]:+}" for s in STATISTICS if body.modifiers[s]
                )
                for body in bodies
            }
        )
        rolled = astuple(self.sheet.avatar.rolled)
        click.echo(
            f"You rolled {listed(sorted(rolled, reverse=True))}. "
            f"Put them in order, or type six rolls of your own {self.rules.statistic_roll}."
        )
        _ask(
            ", ".join(statistic.title() for statistic in STATISTICS),
            " ".join(map(str, rolled)),
            lambda text: self._change("avatar", rolled=Statistics(**_numbers(text, STATISTICS))),
        )

    def _powers(self) -> None:
        wits, rolled, line = self.sheet.player.wits, self.sheet.avatar.rolled, self.builder.line
        man = rolled + line.man.modifiers
        own = harmonics_of(self.tables, self.builder.bloodline)
        _list({each.name: described(self.tables, line, key, 1)[0].text for key, each in own.items()})
        top = self.rules.harmonic_limit.start
        click.echo(
            f"Those are the first levels. Share {starting_harmonic_levels(wits, man)}, up to {top} each."
        )
        _ask(
            "Harmonics",
            _spelt({own[key].name: level for key, level in self.builder.harmonics(wits, rolled).items()}),
            lambda text: self._change("avatar", harmonics=_levels(text, own, "Harmonic")),
        )
        skills, top = self.tables.rules(Skills).skill, self.rules.skill_limit.start
        caps = {key: top if (cap := each.cap(man)) is None else min(cap, top) for key, each in skills.items()}
        _list({each.name: f"up to {caps[key]}: {each.about}" for key, each in skills.items()})
        click.echo(f"Spend {talent_points(self.tables, wits, man)} Talent Points, one a level.")
        idea = self.builder.skills(wits, rolled, self.sheet.avatar.harmonics)
        _ask(
            "Skills",
            _spelt({skills[key].name: level for key, level in idea.items()}),
            lambda text: self._change("avatar", skills=_levels(text, skills, "skill")),
        )
        kit = ", ".join(item.source for item in self.builder.kit(rolled, self.sheet.avatar.skills))
        gear = _ask(
            "\nGear",
            kit or NONE,
            lambda text: tuple(gear_item(self.tables, name, at) for at, name in enumerate(_parts(text), 1)),
        )
        self._change("avatar", gear=gear)

    def _ranks(self, text: str) -> dict[str, Rank]:
        """`Hacking expert, Driving`: a skill with no rank is at the first."""
        ranks = {squeezed(rank): rank for rank in self.rules.rank}
        skills: dict[str, Rank] = {}
        for part in _parts(text):
            name, _, last = part.rpartition(" ")
            rank = ranks.get(squeezed(last)) if name else None
            name = name.strip(" :=") if rank else part
            if squeezed(name) in map(squeezed, skills):
                raise SplinterError(f"{name} is there twice.")
            skills[name] = rank or next(iter(ranks.values()))
        return skills

    def _change(self, half: str, **fields: object) -> None:
        """Take an answer into the Player or the Avatar, if it breaks no rule."""
        changed = replace(self.sheet, **{half: replace(getattr(self.sheet, half), **fields)})
        if broken := broken_rules(self.tables, changed):
            raise SplinterError("\n  ".join(broken))
        self.sheet = changed


def _ask(question: str, ready: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(click.prompt(question, default=ready).strip() or ready)
        except SplinterError as error:
            click.echo(f"  {error}")


def _list(options: Mapping[str, str]) -> None:
    formatter = click.HelpFormatter(max_width=100)
    formatter.indent()
    formatter.write_dl(list(options.items()))
    click.echo(f"\n{formatter.getvalue()}", nl=False)


def _spelt(levels: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {level}" for name, level in levels.items()) or NONE


def _parts(text: str) -> list[str]:
    return [] if text.lower() == NONE else [part.strip() for part in text.split(",") if part.strip()]


def _numbers(text: str, names: Sequence[str]) -> dict[str, int]:
    words = text.replace(",", " ").split()
    if len(words) != len(names) or not all(re.fullmatch("[0-9]{1,2}", word) for word in words):
        raise SplinterError(f"Type {len(names)} scores in that order, with spaces between.")
    return dict(zip(names, map(int, words), strict=True))


def _levels(text: str, choices: Mapping[str, Named], noun: str) -> dict[str, int]:
    levels = {}
    for part in _parts(text):
        found = re.fullmatch(r"(\D+?)[\s:=]*([0-9]{1,2})", part)
        if not found:
            raise SplinterError(f"Give each {noun} and then its level, with commas between: not {part!r}.")
        levels[find_id(found[1], choices, noun)] = int(found[2])
    return {key: level for key, level in levels.items() if level}
