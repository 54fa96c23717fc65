"""Turning the words given to `roll` or `odds` into pools, attacks and targets."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from crawl.cli.sides import VERSUS, Words, names_a_sheet, number_in, read_sheet, read_side, two_sides
from crawl.content.tables import Tables
from crawl.dice.expressions import Expression, is_expression, parse_dice
from crawl.dice.pools import Pool
from crawl.english import capital
from crawl.errors import SplinterError
from crawl.rules.earthside import Earthside, attack_bonus, defense, health, named_bonus
from crawl.rules.names import Named, find_id
from crawl.rules.profile import evasion
from crawl.rules.strikes import Strike, expected_damage, strikes
from crawl.rules.tests import control_pools, named_pool, score_pool


class Roll(NamedTuple):
    label: str
    pool: Pool

    def __str__(self) -> str:
        return f"{capital(self.label)}: {self.pool}" if self.label else str(self.pool)


class Attack(NamedTuple):
    label: str
    strikes: list[Strike]  # the most dangerous first
    ef: int
    lp: int | None


class EarthsideTest(NamedTuple):
    label: str
    bonus: int
    target: int


class EarthsideAttack(NamedTuple):
    test: EarthsideTest
    damage: Expression
    health: int | None


def asked_roll(
    tables: Tables, words: Words, harder: int = 0, easier: int = 0, extra: int = 0, shape: str | None = None
) -> Roll:
    if (dice := _count(words, "dice")) is not None:
        return Roll("", Pool(dice).plus(dice=extra, steps=harder - easier))
    side = read_side(tables, words, shape)
    if not side.rest:
        raise SplinterError(f"Name a skill or statistic for {side.name}, like: {' '.join(words)} stealth")
    name, pool = named_pool(tables, side.profile, side.rest)
    untrained = ", untrained" if pool.steps else ""
    return Roll(f"{side.name}, {name}{untrained}", pool.plus(dice=extra, steps=harder - easier))


def asked_contest(tables: Tables, words: Words, **changes: Any) -> tuple[Roll, Roll]:
    first, second = two_sides(words, "ada.toml stealth vs 4")
    one, other = asked_roll(tables, first, **changes), asked_roll(tables, second)
    return one._replace(label=one.label or "First side"), other._replace(label=other.label or "Second side")


def asked_control(tables: Tables, words: Words) -> tuple[Roll, Roll]:
    if names_a_sheet(words[0]):
        player, avatar = control_pools(read_side(tables, words).profile)
    else:
        will, conviction = (_count(side, "Will or Conviction") for side in two_sides(words, "4 vs 9"))
        if will is None or conviction is None:
            raise SplinterError(
                "Give a sheet's file, or the Player's Will and the Avatar's Conviction: 4 vs 9"
            )
        player, avatar = Pool(will), score_pool(conviction)
    return Roll("Player's Will", player), Roll("Avatar's Conviction", avatar)


def asked_attack(
    tables: Tables, words: Words, weapon: str | None, damage: str | None, lp: int | None, **changes: Any
) -> Attack:
    first, second = two_sides(words, "ada.toml sword vs bob.toml beast")
    name, choices = _attacker(tables, first, weapon, damage, changes["shape"])
    steps = changes["harder"] - changes["easier"]
    choices = [replace(each, pool=each.pool.plus(dice=changes["extra"], steps=steps)) for each in choices]
    target, ef = f"EF {second[0]}", _count(second, "EF")
    if ef is None:
        side = read_side(tables, second)
        if side.rest:
            raise SplinterError(
                f"{side.rest!r} is not a shape of {side.name}. A weapon goes before the `vs`."
            )
        ef, lp = evasion(tables, side.profile, side.items), lp or side.profile.lp
        target = f"{side.name}, EF {ef}"
    if len(choices) > 1:
        choices.sort(key=lambda strike: -expected_damage(strike, ef))
    return Attack(f"{name} against {target}" + (f", {lp} LP" if lp else ""), choices, ef, lp)


def asked_earthside_test(tables: Tables, words: Words, target: str | None, modifier: int) -> EarthsideTest:
    rules = tables.rules(Earthside)
    if any(word.lower() in VERSUS for word in words):
        words, against = two_sides(words, "ada.toml wits vs tough")
        target = " ".join(against)
    number = number_in([target or ""])
    needed = rules.target(target or rules.usual_difficulty if number is None else number, modifier)
    if (bonus := number_in(words)) is not None:
        return EarthsideTest("Earthside test", bonus, needed)
    player = read_sheet(tables, words[0]).player
    if len(words) == 1:
        raise SplinterError(f"Name an attribute or skill of {player.name}'s, like: {words[0]} wits")
    name, bonus = named_bonus(tables, player, " ".join(words[1:]))
    return EarthsideTest(f"{player.name}, {name}", bonus, needed)


def asked_earthside_attack(
    tables: Tables, words: Words, weapon: str | None, skill: str | None, left: int | None, modifier: int
) -> EarthsideAttack:
    rules = tables.rules(Earthside)
    first, second = two_sides(words, "ada.toml pistol vs bob.toml")
    kind = find_id(" ".join(first[1:]) or weapon or "unarmed", rules.weapon, "Earthside weapon")
    name, bonus = f"Attack ({kind})", number_in(first[:1])
    if bonus is None:
        player = read_sheet(tables, first[0]).player
        used, bonus = (
            named_bonus(tables, player, skill) if skill else attack_bonus(tables, player, rules.weapon[kind])
        )
        name = f"{player.name} ({kind}, using {used})"
    target, guard = "", number_in(second)
    if guard is None:
        victim = read_sheet(tables, " ".join(second)).player
        target, guard, left = f"{victim.name}, ", defense(victim), left or health(tables, victim)
    label = f"{name} against {target}Defense {guard}" + (f", {left} Health" if left else "")
    test = EarthsideTest(label, bonus, rules.target(guard, modifier))
    return EarthsideAttack(test, parse_dice(rules.weapon[kind].damage), left)


def _attacker(
    tables: Tables, words: Words, weapon: str | None, damage: str | None, shape: str | None
) -> tuple[str, list[Strike]]:
    if len(words) == 2 and is_expression(words[1]):
        words, damage = words[:1], words[1]
    if (dice := _count(words, "dice")) is not None:
        return "Attack", [Strike(name="", pool=Pool(dice), damage=parse_dice(damage or "1d6"), how="melee")]
    side = read_side(tables, words, shape)
    choices = {strike.name: strike for strike in strikes(tables, side.profile, side.items)}
    if wanted := side.rest or weapon:
        names = {key: Named(name=key, aliases=tuple(key.split())) for key in choices}
        key = find_id(wanted, names, f"weapon of {side.name}")
        choices = {key: choices[key]}
    if not choices:
        raise SplinterError(f"{side.name} has nothing to attack with.")
    return side.name, [
        replace(each, damage=parse_dice(damage)) if damage else each for each in choices.values()
    ]


def _count(words: Words, what: str) -> int | None:
    number = number_in(words)
    if number is not None and number < 0:
        raise SplinterError(f"{number} is too low: the least {what} is 0.")
    return number
