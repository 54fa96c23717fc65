"""`splinter roll`: dice, tests and attacks outside a game, each explained in a line."""

import secrets
from typing import Any

import click

from crawl.cli import asking, questions
from crawl.cli.asking import Answer, Guessing, question
from crawl.cli.guests import Hosting
from crawl.cli.questions import EarthsideTest, Roll
from crawl.cli.sides import Words, names_a_sheet, number_in, read_sheet, read_side
from crawl.cli.systems import system_option
from crawl.content.tables import Tables
from crawl.dice.expressions import Expression, parse_dice
from crawl.dice.streams import Dice
from crawl.english import capital, counted
from crawl.errors import SplinterError
from crawl.rules import earthside as earth
from crawl.rules.strikes import spare_successes

SEED = click.option(
    "--seed",
    "stream",
    callback=lambda _context, _option, seed: Dice(secrets.token_hex() if seed is None else seed, "roll"),
    help="Any text. The same seed rolls the same dice.",
)


@click.group(cls=Hosting)
@system_option("Use another game's rules, and with --help, list them", expose_value=False)
def command() -> None:
    """Roll dice, a test or an attack. `splinter odds` takes the same words.

    Whoever rolls is a number of dice, a sheet's file (then its shape, if not man) or a creature's name.

    \b
      splinter roll 2d20 x 100
      splinter roll 5 --need 2 --harder 1          five dice on 5+, needing two
      splinter roll ada.toml beast stealth
      splinter roll ada.toml deceit vs 7           a contest
      splinter roll attack ada.toml sword vs bob.toml beast
      splinter roll control ada.toml
      splinter roll earthside ada.toml wits vs tough
    """


@question(command, [SEED])
def dice(tables: Tables, words: Words, stream: Dice) -> Answer:
    """Dice such as d20, 2d6+3 or 2d20 x 100."""
    line, facts = _thrown(parse_dice(" ".join(words)), stream)
    return [line], facts


@question(command, [*asking.TEST_OPTIONS, SEED])
def test(tables: Tables, words: Words, stream: Dice, need: int, **changes: Any) -> Answer:
    """A pool of dice, or someone's skill or statistic.

    \b
      splinter roll test 6 --need 3
      splinter roll test ada.toml first aid --harder 1
    """
    line, facts = _pooled(questions.asked_roll(tables, words, **changes), stream, need)
    passed = facts["successes"] >= need
    return [f"{line} {'Passed' if passed else 'Failed'}."], facts | {"needed": need, "passed": passed}


@question(command, [*asking.POOL_OPTIONS, SEED])
def contest(tables: Tables, words: Words, stream: Dice, **changes: Any) -> Answer:
    """One side against another, who resists. Options apply to the first.

    \b
      splinter roll contest 5 vs 3
      splinter roll contest ada.toml stealth vs bob.toml omniscience --harder 2
    """
    sides = questions.asked_contest(tables, words, **changes)
    lines, facts, lead = _opposed(sides, stream)
    winner = 0 if lead > 0 else 1
    verdict = (
        f"wins by {abs(lead)}" if lead else "resists, and so takes the tie unless the GM rules otherwise"
    )
    return [*lines, f"{capital(sides[winner].label)}: {verdict}."], {"sides": facts, "winner": winner + 1}


@question(command, [*asking.ATTACK_OPTIONS, SEED])
def attack(tables: Tables, words: Words, stream: Dice, **given: Any) -> Answer:
    """An attack in the Splinter and its damage, by the best weapon unless one is named.

    \b
      splinter roll attack ada.toml vs bob.toml beast
      splinter roll attack 6 vs 2 --damage 2d6+3 --lp 18     six dice against EF 2
    """
    asked = questions.asked_attack(tables, words, **given)
    strike = asked.strikes[0]
    label = asked.label + (f", with {strike.name}" if strike.name else "")
    line, facts = _pooled(Roll(label, strike.pool), stream, max(1, asked.ef))
    spare = spare_successes(facts["successes"], strike.pool.dice, asked.ef)
    facts |= {"weapon": strike.name, "ef": asked.ef, "hit": spare is not None}
    if spare is None:
        return [f"{line} Miss."], facts | {"damage": 0}
    why = (
        ", as every die succeeded"
        if facts["successes"] < asked.ef
        else f", with {spare} to spare" * bool(spare)
    )
    wound, damage = _wound(strike.damage.plus(d6=spare), stream, asked.lp, lethal=strike.lethal)
    return [f"{line} Hit{why}.", wound], facts | {"damage": damage}


@question(command, [SEED])
def control(tables: Tables, words: Words, stream: Dice) -> Answer:
    """Who is in charge on porting in: the Player or the Avatar.

    \b
      splinter roll control ada.toml
      splinter roll control 4 vs 9      Will 4 against Conviction 9
    """
    lines, facts, lead = _opposed(questions.asked_control(tables, words), stream)
    winner = "Player" if lead >= 0 else "Avatar"
    verdict = f"The {winner} is in control{'' if lead else ', as a tie goes to the Player'}."
    return [*lines, verdict], {"sides": facts, "winner": winner.lower()}


@question(command, [SEED])
def reaction(tables: Tables, words: Words, stream: Dice) -> Answer:
    """The order of a fight in the Splinter. Quote a name of several words.

    \b
      splinter roll reaction ada.toml bob.toml
    """
    sides = [read_side(tables, [word]) for word in words]
    return _in_order([(side.name, side.profile.reaction) for side in sides], stream)


@command.group(cls=Guessing)
def earthside() -> None:
    """A Player's test, attack or initiative on Earth.

    \b
      splinter roll earthside ada.toml hacking vs tough
      splinter roll earthside attack ada.toml pistol vs bob.toml
      splinter roll earthside initiative ada.toml bob.toml 3
    """


@question(earthside, [*asking.EARTHSIDE_TEST_OPTIONS, SEED], "test")
def earthside_test(tables: Tables, words: Words, stream: Dice, **given: Any) -> Answer:
    """One die and a bonus (a number, or a sheet's attribute or skill) against a target.

    \b
      splinter roll earthside test ada.toml wits vs tough
      splinter roll earthside test +2 vs 6
    """
    line, facts = _tested(questions.asked_earthside_test(tables, words, **given), stream)
    return [f"{line} {'Passed' if facts['passed'] else 'Failed'}."], facts


@question(earthside, [*asking.EARTHSIDE_ATTACK_OPTIONS, SEED], "attack")
def earthside_attack(tables: Tables, words: Words, stream: Dice, **given: Any) -> Answer:
    """An attack against Defense, and its damage.

    \b
      splinter roll earthside attack ada.toml pistol vs bob.toml
      splinter roll earthside attack +2 rifle vs 4 --health 24
    """
    asked = questions.asked_earthside_attack(tables, words, **given)
    line, facts = _tested(asked.test, stream)
    facts["hit"] = facts.pop("passed")
    if not facts["hit"]:
        return [f"{line} Miss."], facts | {"damage": 0}
    wound, damage = _wound(asked.damage, stream, asked.health, lethal=True)
    return [f"{line} Hit.", wound], facts | {"damage": damage}


@question(command, [SEED])
@question(earthside, [SEED])
def initiative(tables: Tables, words: Words, stream: Dice) -> Answer:
    """The order of one turn on Earth, for sheets or bare Speeds.

    \b
      splinter roll initiative ada.toml bob.toml 3
    """
    entrants = []
    for word in words:
        if names_a_sheet(word):
            player = read_sheet(tables, word).player
            entrants.append((player.name, earth.initiative(player.speed)))
        elif (speed := number_in([word])) is not None:
            entrants.append((f"Speed {speed}", earth.initiative(speed)))
        else:
            raise SplinterError(
                f"{word!r} is neither a Speed nor a sheet's file. In the Splinter, roll reaction."
            )
    return _in_order(entrants, stream)


def _thrown(expression: Expression, stream: Dice) -> tuple[str, dict[str, Any]]:
    faces, total = expression.throw(stream)
    shown = f" (rolled {' '.join(map(str, faces))})" if faces and faces != (total,) else ""
    return f"{expression} = {total}{shown}", {"expression": str(expression), "faces": faces, "total": total}


def _pooled(roll: Roll, stream: Dice, need: int | None = None) -> tuple[str, dict[str, Any]]:
    faces = roll.pool.throw(stream)
    successes = roll.pool.successes(faces)
    line = (
        f"{roll}{f', needing {need}' if need else ''}. "
        f"Rolled {' '.join(map(str, sorted(faces, reverse=True))) or 'nothing'}: "
        f"{counted(successes, 'success', 'successes')}."
    )
    return line, {"dice": roll.pool.dice, "target": roll.pool.target, "faces": faces, "successes": successes}


def _opposed(sides: tuple[Roll, Roll], stream: Dice) -> tuple[list[str], list[dict[str, Any]], int]:
    (first, one), (second, other) = (_pooled(side, stream) for side in sides)
    return [first, second], [one, other], one["successes"] - other["successes"]


def _tested(asked: EarthsideTest, stream: Dice) -> tuple[str, dict[str, Any]]:
    thrown, facts = _thrown(Expression(((1, 6),), asked.bonus), stream)
    line = f"{asked.label}: {thrown}, needing {asked.target}."
    return line, facts | {"target": asked.target, "passed": facts["total"] >= asked.target}


def _wound(damage: Expression, stream: Dice, life: int | None, *, lethal: bool) -> tuple[str, int]:
    thrown, facts = _thrown(damage, stream)
    dealt: int = max(0, facts["total"])
    line = f"{'Damage' if lethal else 'Non-lethal damage'}: {thrown}."
    if life is not None and dealt >= life:
        line += " That kills." if lethal else " That knocks out."
    elif life is not None and lethal:
        line += f" That leaves {life - dealt} of {life}."
    return line, dealt


def _in_order(entrants: list[tuple[str, Expression]], stream: Dice) -> Answer:
    throws = [(name, *_thrown(expression, stream)) for name, expression in entrants]
    throws.sort(key=lambda throw: -throw[2]["total"])
    lines = [f"{place}. {capital(name)}: {thrown}" for place, (name, thrown, _) in enumerate(throws, 1)]
    return lines, {"order": [{"name": name} | facts for name, _, facts in throws]}
