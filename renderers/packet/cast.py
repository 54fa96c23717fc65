"""The rivals: their d100 tables, and a stat block for each."""

from collections.abc import Sequence

from crawl.content.tables import Tables
from crawl.content.things import Item
from crawl.english import capital
from crawl.rules.names import SHORT_STATISTICS
from crawl.rules.profile import Profile, evasion
from crawl.rules.sheet import Sheet
from crawl.rules.skills import Skills
from crawl.rules.strikes import Strike, expected_damage, strikes
from renderers.key_rules import LevelRules
from renderers.packet.columns import Entry, opened
from renderers.packet.setting import Run, Setter, Strip, joined
from renderers.sheet_facts import STUN_MARK, STUN_NOTE, SheetFacts, dice_words

_TYPICAL_EF = 2  # against which a shape's best attack is chosen
_SHAPE_COLUMNS = (0.17, 0.062, 0.062, *[0.052] * 5, 0.064, 0.382)


def first_name(sheet: Sheet) -> str:
    return sheet.player.name.split()[0]


def rivals(setter: Setter, rules: LevelRules, people: Sequence[SheetFacts]) -> list[Entry]:
    if not people:
        return []
    order = f"Take them from the top: with four PCs, the first {len(people) - 3}." if people[4:] else ""
    points = [strip for text in filter(None, [*rules.rival_points, order]) for strip in setter.point(text)]
    blocks = (_rival(setter, facts, equipped=rules.mode.equipped) for facts in people)
    heading = setter.heading("Rivals", f"each shape has its best attack; {STUN_NOTE}")
    return opened(heading, "Rivals", [Entry(points), d100_table(setter, rules), *blocks])


def d100_table(setter: Setter, rules: LevelRules) -> Entry:
    """Tables whose rows cover the same numbers stand side by side."""
    alike: dict[tuple[str, ...], list[list[str]]] = {}
    for title, rows in rules.rival_tables.items():
        rolls, results = zip(*rows, strict=True)
        alike.setdefault(rolls, [["d100", *rolls]]).append([title, *results])
    strips = []
    for columns in alike.values():
        shares = [0.16, *[0.84 / (len(columns) - 1)] * (len(columns) - 1)]
        strips += [*setter.table(list(zip(*columns, strict=True)), shares), setter.gap()]
    return Entry(strips)


def _rival(setter: Setter, facts: SheetFacts, *, equipped: bool) -> Entry:
    man, gear = facts.profiles[0], facts.avatar.gear if equipped else ()
    rows = [["", "LP", "EF", *SHORT_STATISTICS.values(), "Attack"]]
    rows += [_shape(facts.tables, profile, gear) for profile in facts.profiles]
    names = facts.tables.rules(Skills).skill
    notes = {
        "Reaction": f"{man.reaction}",
        "TP": f"{man.tp}",
        "Gnosis": f"{man.gnosis}",
        "Skills": ", ".join(f"{names[key].name} {level}" for key, level in man.skills.items()),
        "Harmonics": ", ".join(f"{name} {level}" for name, level, _ in facts.harmonics),
        "Gear": facts.gear_line() if equipped else "",
    }
    small = setter._replace(size=setter.size * 0.94)
    runs = [run for label, text in notes.items() if text for run in (setter.strong(label), Run(f"{text}."))]
    title = setter.title("", facts.player.name, f"as {facts.avatar.name}, {facts.line.name}")
    strips = [*small.table(rows, _SHAPE_COLUMNS), setter.gap(0.2), *small.text(*runs), *_power(small, facts)]
    return Entry([title, *joined(strips)], facts.player.name)


def _power(setter: Setter, facts: SheetFacts) -> list[Strip]:
    """The first power of their highest Harmonic that has one, in full, so that a GM can play it."""
    for name, _, paragraphs in facts.harmonics:
        for power in (each for each in paragraphs if " TP" in each.terms):
            return setter.text(setter.label(power.name or name), Run(f"({power.terms})", "It"), power.text)
    return []


def _shape(tables: Tables, profile: Profile, gear: Sequence[Item]) -> list[str]:
    scores = [
        profile.lp,
        evasion(tables, profile, gear),
        *map(profile.statistics.__getitem__, SHORT_STATISTICS),
    ]
    return [profile.shape_name, *map(str, scores), _best_attack(strikes(tables, profile, gear))]


def _best_attack(choices: Sequence[Strike]) -> str:
    if not choices:  # house rules may leave a shape no weapon
        return "–"
    best = max(choices, key=lambda strike: expected_damage(strike, _TYPICAL_EF))
    attack = f"{capital(best.name)}: {dice_words(best.pool)}, {best.damage}{STUN_MARK * (not best.lethal)}"
    return attack + f", {best.yards} yd" * bool(best.yards)
