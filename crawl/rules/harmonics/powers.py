"""A use of a Harmonic: what it costs, whom it reaches, what is rolled, and what follows."""

from typing import Annotated, Literal

import msgspec

from crawl.content.things import Record, Statistic
from crawl.errors import SplinterError
from crawl.gametime import parse_time
from crawl.rules.harmonics.effects import (
    Area,
    Bonus,
    Condition,
    Damage,
    Duration,
    Narrative,
    Recurring,
    check_formulas,
)
from crawl.rules.harmonics.oddities import AnyOddity
from crawl.rules.names import Count, Positive
from crawl.rules.sheet import SHAPES, Shape

Action = Literal[
    "attack",
    "attack-or-move",
    "turn",  # both the attack and the move
    "free",
    "reaction",  # to being hit; it takes no action
    "shift",  # part of shifting into the power's shape
    "search",  # part of searching a room
    "time",  # the power's `time`, doing nothing else
]
Target = Literal["user", "anyone", "enemy", "sentient", "corpse", "sentient-corpse", "spirit"]


class PowerTest(Record, frozen=True, kw_only=True):
    rolls: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]  # skills or statistics: the best is used
    plus: tuple[str, ...] = ()  # skills and Harmonics whose bare levels are added as dice
    dice: Count = 0
    steps: int = 0
    against: Literal[
        "number",  # `needs` successes
        "ef",  # an attack roll
        "celerity-ef",  # an attack roll, against only the part of EF that comes from Celerity
        "conviction",  # a contest, whose ties go to the target
        "conviction-score",  # as many successes as the target's whole score
    ] = "number"
    needs: Positive = 1
    each: bool = False  # rolled apart for each one in the area
    second: Statistic | Literal[""] = ""  # rolled after a success; then its successes are the `s` of formulas
    unknown_conviction: Positive = 7  # for a spirit whose score nobody knows


class Power(Record, frozen=True, kw_only=True):
    """TP are paid before the test. The effects, from `attack` on, follow if it succeeds or there is none."""

    name: str
    text: str
    shapes: tuple[Shape, ...] = SHAPES
    tp: Count
    lp: str = ""  # the user loses these afterwards, hit or miss, and may die of it
    action: Action = "attack"
    time: str = ""
    in_combat: bool = True
    any_lower_level: bool = False  # the user may choose to use it as at a lower level
    target: Target = "user"  # "anyone" is anyone alive, the user too; with an area round the user, no one
    reach: Literal["touch", "sight"] | Count = "sight"  # or so many yards
    area: Area | None = None
    test: PowerTest | None = None
    with_weapons: tuple[str, ...] = ()  # it rides on an ordinary attack with one of these natural weapons
    duration: Duration | None = None

    attack: Damage | None = None
    heal: str = ""
    recurring: Recurring | None = None
    bonus: dict[str, Bonus] = {}
    condition: Condition | None = None
    narrative: Narrative | None = None
    odd: AnyOddity | None = None

    def __post_init__(self) -> None:
        check_formulas(self.lp or "0", self.heal or "0")
        try:
            parse_time(self.time or "0")
        except SplinterError as error:
            raise ValueError(str(error)) from error

    @property
    def seconds(self) -> int:
        """How long it takes, when its action is "time"."""
        return parse_time(self.time or "0")
