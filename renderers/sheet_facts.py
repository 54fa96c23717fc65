"""Everything that follows from a sheet, worked out once for the terminal, the page and JSON."""

from typing import Any, NamedTuple

import msgspec

from crawl.content.tables import Tables
from crawl.content.things import Item
from crawl.dice.pools import Pool
from crawl.english import capital, counted, one_line
from crawl.rules import earthside
from crawl.rules.bloodlines import Bloodlines, bloodline_id
from crawl.rules.characters import commentary_uses, player_skill_bonus
from crawl.rules.harmonics.book import harmonic_rules
from crawl.rules.harmonics.using import Paragraph, described, known_powers, power_pool
from crawl.rules.names import STATISTICS
from crawl.rules.profile import Profile, avatar_profile, evasion, stages_in_a_turn
from crawl.rules.sheet import SHAPES, Sheet
from crawl.rules.skills import Skills
from crawl.rules.strikes import Strike, strikes
from crawl.rules.tests import control_pools, skill_pool, statistic_pool

STUN_MARK = "*"
STUN_NOTE = f"{STUN_MARK} non-lethal"


class Cell(NamedTuple):
    main: str = ""
    aside: str = ""  # in fainter type


class Row(NamedTuple):
    label: Cell
    cells: list[Cell]  # one for each shape


class HarmonicFacts(NamedTuple):
    name: str
    level: int
    paragraphs: list[Paragraph]


class SheetFacts:
    def __init__(self, tables: Tables, sheet: Sheet) -> None:
        self.tables, self.sheet = tables, sheet
        self.player, self.avatar = sheet.player, sheet.avatar
        self.bloodline = bloodline_id(tables, sheet.avatar.bloodline)
        self.line = tables.rules(Bloodlines).bloodline[self.bloodline]
        self.sect = tables.rules(Bloodlines).sect.get(sheet.avatar.sect)
        self.profiles = [avatar_profile(tables, sheet, shape) for shape in SHAPES]
        self.harmonics = [
            HarmonicFacts(harmonic_rules(tables, key).name, level, described(tables, self.line, key, level))
            for key, level in sorted(self.profiles[0].harmonics.items(), key=lambda known: -known[1])
        ]
        self.load = round(sum(item.stone for item in sheet.avatar.gear), 2)

    def allegiance(self) -> str:
        sect = f"Of the {self.sect.name}, who want {self.sect.wants}." if self.sect else "Of no sect."
        return f"{self.line.name}: {self.line.about}. {sect}"

    def shape_tables(self) -> dict[str, list[Row]]:
        """The rows that set the three shapes side by side, under their headings."""
        tables = {
            "Statistics": self._statistics(),
            "Body": self._body(),
            "Attacks": self._attacks(),
            "Powers": self._powers(),
            "Skills": self._skills(),
        }
        return {title: rows for title, rows in tables.items() if rows}

    def attributes(self) -> list[tuple[str, int, int]]:
        """Each with its score and bonus."""
        scores = self.player.attributes.items()
        return [
            (name.title(), score, earthside.attribute_bonus(self.tables, score)) for name, score in scores
        ]

    def earthside_line(self) -> str:
        line = "Health {health}, Defense {defense}, initiative {initiative}, move {move_yards} yards"
        return line.format(**self._earthside())

    def player_notes(self) -> dict[str, str]:
        player = self.player
        skills = [
            f"{name} +{player_skill_bonus(self.tables, player, name)} ({rank})"
            for name, rank in player.skills.items()
        ]
        notes = {
            "Skills": ", ".join(skills),
            "Owns": "; ".join(player.possessions),
            "Gender": player.gender,
            "Looks": player.appearance,
            "Story": player.story,
        }
        return {label: one_line(text) for label, text in notes.items() if text.strip()}

    def porting_notes(self) -> dict[str, str]:
        man = self.profiles[0]
        player, avatar = control_pools(man)
        pace = f"{stages} in a turn" if (stages := stages_in_a_turn(man)) else "taking the whole turn"
        uses = counted(commentary_uses(self.tables, self.player), "use")
        return {
            "Control": f"your {dice_words(player)} against the Avatar's {avatar.dice}; you win a tie",
            f"Gnosis {man.gnosis}": f"shift {counted(man.gnosis, 'stage')} in a fight, {pace}",
            "Color commentary": f"{uses} an hour if you won control, or {uses} a day if the Avatar did",
        }

    def gear_line(self) -> str:
        return ", ".join(_gear(item) for item in self.avatar.gear) or "nothing"

    def as_json(self) -> dict[str, Any]:
        document: dict[str, Any] = msgspec.to_builtins(self.sheet)
        document["player"] |= self._earthside() | {
            "bonuses": {name.lower(): bonus for name, _, bonus in self.attributes()},
            "commentary_uses": commentary_uses(self.tables, self.player),
        }
        shapes = {shape: self._shape_json(each) for shape, each in zip(SHAPES, self.profiles, strict=True)}
        harmonics = [
            {"name": name, "level": level, "gives": [each._asdict() for each in paragraphs]}
            for name, level, paragraphs in self.harmonics
        ]
        return document | {"shapes": shapes, "harmonics": harmonics, "load": self.load}

    def _earthside(self) -> dict[str, Any]:
        return {
            "health": earthside.health(self.tables, self.player),
            "defense": earthside.defense(self.player),
            "initiative": str(earthside.initiative(self.player.speed)),
            "move_yards": self.player.speed * self.tables.rules(earthside.Earthside).yards_per_speed,
        }

    def _shape_json(self, profile: Profile) -> dict[str, Any]:
        plain = ("lp", "tp", "gnosis", "capacity", "move_yards", "holds_weapons", "wears_armour")
        return {
            "name": profile.shape_name,
            "statistics": msgspec.structs.asdict(profile.statistics),
            **{
                field: getattr(profile, field)
                for field in (*plain, "sees_in_dark", "undead", "flies", "glides")
            },
            "ef": evasion(self.tables, profile, self.avatar.gear),
            "ef_without_gear": evasion(self.tables, profile, ()),
            "reaction": str(profile.reaction),
            "skills": {
                key: _pool_json(skill_pool(self.tables, profile, key))
                for key in self.tables.rules(Skills).skill
            },
            "attacks": [
                {"name": each.name, "damage": str(each.damage), "lethal": each.lethal} | _pool_json(each.pool)
                for each in strikes(self.tables, profile, self.avatar.gear)
            ],
        }

    def _statistics(self) -> list[Row]:
        return [
            Row(
                Cell(name.title()),
                [
                    Cell(str(each.statistics[name]), dice_words(statistic_pool(each, name)))
                    for each in self.profiles
                ],
            )
            for name in STATISTICS
        ]

    def _body(self) -> list[Row]:
        columns = [self._body_column(profile) for profile in self.profiles]
        labels = [label for label in columns[0] if any(any(column[label]) for column in columns)]
        return [Row(Cell(label), [column[label] for column in columns]) for label in labels]

    def _body_column(self, profile: Profile) -> dict[str, Cell]:
        ef, bare = (evasion(self.tables, profile, gear) for gear in (self.avatar.gear, ()))
        might = profile.statistics.might
        gait = "flies" if profile.flies else "glides" if profile.glides else ""
        uses = ["weapons"] * profile.holds_weapons + ["armour"] * profile.wears_armour
        nature = ["dark sight"] * profile.sees_in_dark + ["undead"] * profile.undead
        return {
            "Life Points": Cell(str(profile.lp)),
            "Tuning Points": Cell(str(profile.tp)),
            "Evasion Factor": Cell(str(ef), f"{bare} unarmoured" if bare != ef else ""),
            "Reaction": Cell(str(profile.reaction)),
            "Move": Cell(f"{profile.move_yards} yards", gait),
            "Carries": Cell(f"{profile.capacity} stone"),
            "Melee damage": Cell(f"+{might // 2}", f"+{might} two-handed")
            if profile.holds_weapons
            else Cell(),
            "Can use": Cell(aside=", ".join(uses)),
            "Nature": Cell(aside=", ".join(nature)),
        }

    def _attacks(self) -> list[Row]:
        columns = [
            {strike.name: strike for strike in strikes(self.tables, profile, self.avatar.gear)}
            for profile in self.profiles
        ]
        last = {name: strike for column in columns for name, strike in column.items()}
        alike: dict[tuple[object, ...], list[str]] = {}  # a punch and a kick share a row
        for name, strike in sorted(last.items(), key=lambda named: not named[1].made):
            cells = tuple(_attack(column.get(name)) for column in columns)
            alike.setdefault((cells, _reach(strike), strike.made and name), []).append(name)
        return [
            Row(
                Cell(capital(one_line(", ".join(names))), _reach(last[names[0]])),
                [_attack(column.get(names[0])) for column in columns],
            )
            for names in alike.values()
        ]

    def _powers(self) -> list[Row]:
        rows = []
        for _, _, power in known_powers(self.tables, self.profiles[0]).values():
            cells = [
                Cell(
                    f"{power.tp} TP",
                    dice_words(power_pool(self.tables, profile, power.test)) if power.test else "",
                )
                if shape in power.shapes
                else Cell()
                for shape, profile in zip(SHAPES, self.profiles, strict=True)
            ]
            rows.append(Row(Cell(power.name), cells))
        return rows

    def _skills(self) -> list[Row]:
        rows = []
        for key, skill in sorted(self.tables.rules(Skills).skill.items()):
            pools = [dice_words(skill_pool(self.tables, profile, key)) for profile in self.profiles]
            if key in self.profiles[0].skills:
                rows.append(Row(Cell(skill.name), [Cell(pool) for pool in pools]))
            else:
                rows.append(Row(Cell(aside=skill.name), [Cell(aside=pool) for pool in pools]))
        return sorted(rows, key=lambda row: not row.label.main)


def dice_words(pool: Pool) -> str:
    needs = f", {pool.target}{'+' if pool.target < 6 else 's'}" if pool.steps else ""
    return counted(pool.dice, "die", "dice") + needs if pool.mean else "fails"


def _attack(strike: Strike | None) -> Cell:
    return (
        Cell(f"{strike.damage}{STUN_MARK * (not strike.lethal)}", dice_words(strike.pool))
        if strike
        else Cell()
    )


def _reach(strike: Strike) -> str:
    notes = [f"{strike.yards} yd"] * bool(strike.yards) + [f"blast {strike.blast_yards}"] * bool(
        strike.blast_yards
    )
    return ", ".join(notes + [strike.kind] * (strike.kind != "physical"))


def _gear(item: Item) -> str:
    return one_line(item.name) + (f" (+{item.armour} EF)" if item.armour else "")


def _pool_json(pool: Pool) -> dict[str, Any]:
    return {"dice": pool.dice, "target": pool.target}
