"""`splinter odds`: the exact chances of anything that `roll` can roll, and of the rivals' tables."""

from fractions import Fraction
from typing import Any

import click

from crawl.cli import asking, questions
from crawl.cli.asking import Answer, Guessing, question
from crawl.cli.guests import Hosting
from crawl.cli.questions import Roll
from crawl.cli.sides import Words, number_in
from crawl.cli.systems import system_option
from crawl.content.tables import Tables
from crawl.dice.chances import exactly, percent
from crawl.dice.expressions import Expression, parse_dice
from crawl.english import capital, counted
from crawl.errors import SplinterError
from crawl.limits import MAX_ROOMS
from crawl.rules import odds
from crawl.rules.rivals import RivalRules

MOST_ROWS = 25
BAR_WIDTH = 30


@click.group(cls=Hosting)
@system_option("Use another game's rules, and with --help, list them", expose_value=False)
def command() -> None:
    """Give exact chances. `splinter roll` takes the same words.

    Whoever rolls is a number of dice, a sheet's file (then its shape, if not man) or a creature's name.

    \b
      splinter odds 3d6+2 --at-least 14
      splinter odds 5 --need 2 --harder 1          five dice on 5+, needing two
      splinter odds ada.toml beast stealth vs 4    a contest
      splinter odds attack ada.toml vs bob.toml beast
      splinter odds attack 6 vs 2 --damage 2d6+3 --lp 18
      splinter odds earthside ada.toml wits vs tough
      splinter odds rivals 20 15                   twenty rooms in, fifteen out
    """


@question(command, [click.option("--at-least", "--need", "need", type=int, help="A total to reach.")])
def dice(tables: Tables, words: Words, need: int | None) -> Answer:
    """The totals of dice such as 2d6+3."""
    expression = parse_dice(" ".join(words))
    totals = odds.totals(expression)
    chances = dict(zip(totals.outcomes(), totals.probabilities(), strict=True))
    lines = [f"{expression}: {expression.lowest} to {expression.highest}, {expression.mean:.12g} on average."]
    facts: dict[str, Any] = {"expression": str(expression), "mean": expression.mean, "totals": chances}
    if need is not None:
        chance = odds.at_least(totals, need)
        return [*lines, f"{need} or more: {exactly(chance)}"], facts | _chance(chance)
    step = -(-len(chances) // MOST_ROWS)
    rows = [(total, chances[total], odds.at_least(totals, total)) for total in list(chances)[::step]]
    return lines + _spread("Total", rows), facts


@question(command, asking.TEST_OPTIONS)
def test(tables: Tables, words: Words, need: int, **changes: Any) -> Answer:
    """A pool of dice, or someone's skill or statistic.

    \b
      splinter odds test 6 --need 3
      splinter odds test ada.toml first aid --harder 1
    """
    asked = questions.asked_roll(tables, words, **changes)
    rolled = odds.successes(asked.pool)
    chance = odds.at_least(rolled, need)
    rows = [(count, rolled.probability(count), odds.at_least(rolled, count)) for count in rolled]
    facts = {"dice": asked.pool.dice, "target": asked.pool.target, "needed": need} | _chance(chance)
    lines = [f"{asked}, needing {need}: {exactly(chance)}", *_spread("Successes", rows)]
    return lines, facts | {"successes": {count: just for count, just, _ in rows}}


@question(command, asking.POOL_OPTIONS)
def contest(tables: Tables, words: Words, **changes: Any) -> Answer:
    """One side against another, who resists. Options apply to the first.

    \b
      splinter odds contest 5 vs 3
      splinter odds contest ada.toml stealth vs bob.toml omniscience --harder 2
    """
    first, second = questions.asked_contest(tables, words, **changes)
    found = odds.contest_odds(first.pool, second.pool)
    return [
        f"{first}. Wins: {exactly(found.win)}",
        f"{second}. Wins: {exactly(found.lose)}",
        f"A tie, which goes to the second side unless the GM rules otherwise: {exactly(found.tie)}",
    ], found._asdict()


@question(command, asking.ATTACK_OPTIONS)
def attack(tables: Tables, words: Words, **given: Any) -> Answer:
    """An attack in the Splinter, with each weapon unless one is named.

    \b
      splinter odds attack ada.toml vs bob.toml beast
      splinter odds attack 6 vs 2 --damage 2d6+3 --lp 18     six dice against EF 2
    """
    asked = questions.asked_attack(tables, words, **given)
    lines, facts = [f"{capital(asked.label)}."], []
    for strike in asked.strikes:
        found = odds.attack_odds(strike.pool, strike.damage, asked.ef, asked.lp)
        title = Roll(strike.name, strike.pool)
        lines += [f"{title}, for {strike.damage}", *_attack_lines(found, lethal=strike.lethal)]
        facts.append({"weapon": strike.name, "lethal": strike.lethal} | found._asdict())
    return lines, {"ef": asked.ef, "lp": asked.lp, "attacks": facts}


@question(command)
def control(tables: Tables, words: Words) -> Answer:
    """Who is in charge on porting in: the Player or the Avatar.

    \b
      splinter odds control ada.toml
      splinter odds control 4 vs 9      Will 4 against Conviction 9
    """
    player, avatar = questions.asked_control(tables, words)
    found = odds.contest_odds(player.pool, avatar.pool)
    return [
        f"{player}. In control, ties included: {exactly(1 - found.lose)}",
        f"{avatar}. In control: {exactly(found.lose)}",
    ], {"player": 1 - found.lose, "avatar": found.lose}


@question(command)
def rivals(tables: Tables, words: Words) -> Answer:
    """What becomes of a rival tracked by d100, over so many rooms in and so many out.

    \b
      splinter odds rivals 20 15
      splinter odds rivals 20           as many out as in
    """
    rooms = [number_in([word]) for word in words if word.lower() not in ("rooms", "in", "out")]
    counts = [count for count in rooms if count is not None and 0 <= count <= MAX_ROOMS]
    if counts != rooms or len(counts) not in (1, 2):
        raise SplinterError(f"Give the rooms in and the rooms out, each from 0 to {MAX_ROOMS:,}, like: 20 15")
    rules, rooms_in, rooms_out = tables.rules(RivalRules), counts[0], counts[-1]
    rolls_in = min(rooms_in, rules.way_in_rolls) if rules.seasoned else rooms_in
    found = odds.rival_odds(rules, rolls_in, rooms_out)
    gets_out = found.survives_in * found.finds_port
    lines = [
        f"Over {counted(rooms_in, 'room')} in, a rival survives: {percent(found.survives_in)}",
        f"  One who does holds {float(found.mean_haul):,.0f} GP on average, "
        f"and has nothing at all: {percent(found.empty_handed)}",
        f"Over {counted(rooms_out, 'room')} out, one who set off alive",
        f"  reaches the port: {percent(found.finds_port)}",
        f"  is killed: {percent(found.dies_out)}",
        f"  is still looking: {percent(found.still_lost)}",
        f"From start to finish, a rival reaches the port: {percent(gets_out)}",
        f"  and meets the party at least once: {percent(found.meets_party)}",
    ]
    if rolls_in < rooms_in:
        lines.append(
            f"Seasoned rivals stop after {counted(rolls_in, 'roll')} on the way in, as counted here."
        )
    elif rooms_in < rules.way_in_rolls:
        lines.append(
            f"In a Dungeon Quest, rivals roll for at least {counted(rules.way_in_rolls, 'room')} in."
        )
    return lines, {"rooms_in": rooms_in, "rooms_out": rooms_out, "gets_out": gets_out} | found._asdict()


@command.group(cls=Guessing)
def earthside() -> None:
    """A Player's test or attack on Earth.

    \b
      splinter odds earthside ada.toml hacking vs tough
      splinter odds earthside attack ada.toml pistol vs bob.toml
    """


@question(earthside, asking.EARTHSIDE_TEST_OPTIONS, "test")
def earthside_test(tables: Tables, words: Words, **given: Any) -> Answer:
    """One die and a bonus (a number, or a sheet's attribute or skill) against a target."""
    label, bonus, target = questions.asked_earthside_test(tables, words, **given)
    chance = odds.earthside_odds(bonus, target)
    line = f"{label}: {Expression(((1, 6),), bonus)}, needing {target}: {exactly(chance)}"
    return [line], {"bonus": bonus, "target": target} | _chance(chance)


@question(earthside, asking.EARTHSIDE_ATTACK_OPTIONS, "attack")
def earthside_attack(tables: Tables, words: Words, **given: Any) -> Answer:
    """An attack against Defense."""
    (label, bonus, target), damage, health = questions.asked_earthside_attack(tables, words, **given)
    found = odds.earthside_attack_odds(bonus, damage, target, health)
    title = f"{Expression(((1, 6),), bonus)}, needing {target}, for {damage}"
    return [f"{label}.", title, *_attack_lines(found, lethal=True)], found._asdict()


def _chance(chance: Fraction) -> dict[str, Any]:
    return {"chance": chance, "fraction": str(chance)}


def _spread(heading: str, rows: list[tuple[int, Fraction, Fraction]]) -> list[str]:
    width = max(len(heading), *(len(str(row[0])) for row in rows))
    peak = max(just for _, just, _ in rows)
    return ["", f"{heading:>{width}}  Exactly  At least"] + [
        f"{number:>{width}}  {percent(just):>7}  {percent(or_more):>8}  "
        f"{'█' * round(BAR_WIDTH * just / peak)}".rstrip()
        for number, just, or_more in rows
    ]


def _attack_lines(found: odds.AttackOdds, *, lethal: bool) -> list[str]:
    lines = [f"  Hits: {exactly(found.hit)}. Mean damage, counting misses: {float(found.mean_damage):.2f}"]
    if found.fells:
        first, *later = (percent(chance) for chance in found.fells)
        within = "".join(f"; within {attacks}: {chance}" for attacks, chance in enumerate(later, 2))
        lines.append(f"  {'Kills' if lethal else 'Knocks out'} in one attack: {first}{within}")
    return lines
