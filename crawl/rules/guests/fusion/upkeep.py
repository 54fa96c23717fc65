"""Fusion's sums that need no dice: monitors, staging, karma, custom gear, drain and spirits."""

from fractions import Fraction

from crawl.english import counted
from crawl.errors import SplinterError
from crawl.rules.guests.asking import DEAREST, Asked, Option, counting, one_of, whole
from crawl.rules.guests.fusion.checking import STAGING
from crawl.rules.guests.fusion.rules import LETTERS, LEVELS, Damage, Monitor, wound_letter
from crawl.rules.guests.fusion.system import Fusion, Sheet
from crawl.rules.guests.trials import Reckoning, Trial

WOUNDS = {"L": "Light", "M": "Medium", "S": "Serious", "D": "Deadly", "": "nothing"}


def _boxes(system: Fusion, word: str) -> int:
    if word[:1].isdigit():
        return whole(word, "the boxes", 0)
    name = one_of(
        word, [WOUNDS[letter] for letter in LETTERS] + ["Moderate"] * (word[:2].lower() == "mo"), "wound"
    )
    return system.rules.marks[LETTERS.index(name[0])]


def _score_and_rest(asked: Asked[Sheet], attribute: str) -> tuple[int, tuple[str, ...]]:
    side = asked.alone
    if sheet := side.sheet:
        return sheet.scores[attribute], side.words
    return whole("".join(side.words[:1]), f"a sheet, or {attribute}", 0), side.words[1:]


@Fusion.procedure(Option("stun", "The stun monitor, by WIL, rather than the physical one, by BOD."))
def monitor(system: Fusion, asked: Asked[Sheet], stun: bool) -> Trial:
    """A condition monitor, and what some wounds (letters or boxes) do to it.

    monitor 8 M S
    monitor kit.toml L --stun
    """
    attribute, wounds = _score_and_rest(asked, "WIL" if stun else "BOD")
    track, filled = Monitor.of(system.rules, attribute), sum(_boxes(system, word) for word in wounds)
    letter, overflow = wound_letter(track.marks, filled), max(0, filled - track.boxes)
    state = "unconscious" if letter == "D" else f"conscious, at {WOUNDS[letter]}" if letter else "conscious"
    return Reckoning(
        f"{track}  ({track.boxes} boxes)",
        f"{'^' * min(filled, track.boxes):{track.boxes}}  {filled} filled: {state}" * bool(wounds)
        + f", with {overflow} of overflow" * bool(overflow),
        monitor=str(track),
        filled=filled,
        wound=letter or None,
        conscious=letter != "D",
        overflow=overflow,
    )


@Fusion.procedure(
    Option("net", "Net successes.", range(1, 100), 1),
    Option("level", "Of the highest die.", LEVELS, LEVELS[0]),
    *STAGING,
)
def stage(
    system: Fusion, asked: Asked[Sheet], net: int, level: str, no_concentration: bool, **cards: bool
) -> Trial:
    """Stage a damage code, after a roll with real dice.

    stage 9M --net 2 --level good
    """
    base = Damage.read(asked.alone.text)
    staged = base.staged(net, LEVELS.index(level), unfocused=no_concentration, **cards)
    boxes = system.rules.marks[staged.letter]
    return Reckoning(
        f"{base} becomes {staged}: {counted(boxes, 'box', 'boxes')}.", damage=str(staged), boxes=boxes
    )


@Fusion.procedure(Option("to", "The level to reach, if not the next.", range(1, 100)))
def karma(system: Fusion, asked: Asked[Sheet], to: int | None) -> Trial:
    """The earned karma that it costs to raise the pool, a skill or an attribute.

    karma pool 3
    karma attribute 4 --to 6
    """
    rules, words = system.rules, asked.alone.words
    rates = {"pool": 1, "skill": rules.skill_cost, "attribute": rules.attribute_cost}
    what = one_of("".join(words[:1]), rates, "thing to raise")
    now = whole(" ".join(words[1:]), "its present level", 0, 98)
    if (to := to or now + 1) <= now:
        raise SplinterError(f"--to must be above {now}.")
    cost = rates[what] * sum(range(now + 1, to + 1))
    first = " It must first be used successfully at each level." * (what == "skill")
    return Reckoning(f"Raising the {what} from {now} to {to} costs {cost} karma.{first}", cost=cost)


@Fusion.procedure()
def gear(system: Fusion, asked: Asked[Sheet]) -> Trial:
    """The rating of custom gear, from its factory cost and the cost of its parts.

    gear 1000 250
    """
    if len(words := asked.alone.words) != 2:
        raise SplinterError("Give the factory cost and the cost of the parts, like: gear 1000 250")
    factory, parts = (whole(word, "each cost", 1, DEAREST) for word in words)
    rating = Fraction(factory, 2 * parts)
    shown = f"{float(rating):.3f}".rstrip("0").rstrip(".")
    return Reckoning(f"Rating {shown}: when it is used, add --rating {shown} to the check.", rating=rating)


@Fusion.procedure(Option("corrupt", "The area is corrupt."), Option("matrix", "It is cast through a matrix."))
def drain(system: Fusion, asked: Asked[Sheet], corrupt: bool, matrix: bool) -> Trial:
    """A spell's drain, after what MAGIC cancels.

    drain 6 M --corrupt
    """
    magic, rest = _score_and_rest(asked, "MAGIC")
    boxes = max(0, _boxes(system, " ".join(rest)) - magic // 3)
    physical, letter = (
        system.rules.corrupt_drain * (corrupt and not matrix),
        wound_letter(system.rules.marks, boxes),
    )
    line = f"Drain: {counted(boxes, 'box', 'boxes')} ({WOUNDS[letter]})"
    line += f", and {physical} of physical drain for the corruption" * bool(physical)
    return Reckoning(f"{line}.", boxes=boxes, wound=letter or None, physical=physical)


@Fusion.procedure(counting("freed", "Dice given up for good, to free spirits and familiars."))
def conjure(system: Fusion, asked: Asked[Sheet], freed: int) -> Trial:
    """The dice left in a Magic Pool, once spirits of these levels are bound.

    conjure 6 3
    """
    words = asked.alone.words
    free = whole("".join(words[:1]), "the Magic Pool", freed) - freed
    for level in (whole(word, "each spirit's level") for word in words[1:]):
        if level > free:
            raise SplinterError(
                f"A level {level} spirit cannot be bound with {counted(free, 'die', 'dice')} free."
            )
        free -= level
    return Reckoning(f"That leaves {counted(free, 'die', 'dice')} of the Magic Pool.", free=free)
