"""Wearing the limbs of the dead."""

from msgspec.structs import replace

from crawl.english import a
from crawl.play.actors import Actor, Condition, ConditionKind
from crawl.play.events.tuning import Marked
from crawl.play.harm import gain_condition
from crawl.play.powers.lasting import change
from crawl.play.powers.paying import Use, amount, left_by, start_timer
from crawl.play.referee import Referee
from crawl.rules.harmonics.book import harmonic_rules
from crawl.rules.harmonics.oddities import Graft
from crawl.rules.profile import Alteration

LIMBS: tuple[ConditionKind, ...] = ("arm", "leg")
A_PAIR = 2


def why_not(use: Use) -> str | None:
    donor, limb = use.targets[0], use.option
    if limb not in LIMBS:
        return f"Say which limb, like: use {use.power.name.lower()} on {donor.name} arm"
    if donor.marks.count(_gone(limb)) >= A_PAIR:
        return f"{donor.name} has no {limb} left."
    if sum(condition.kind == limb for condition in use.user.conditions) >= A_PAIR:
        return f"{use.user.name} wears two {limb}s already. `stop {use.power.name.lower()}` sheds them all."
    return None


def hold_timers(referee: Referee, wearer: Actor, start: int, length: int) -> None:
    """Limbs fitted back to back do not age until the last is done."""
    for graft in _fitted_at(wearer, start):
        change(referee, wearer, graft, replace(graft, until=graft.until + length, beat=start + length))


def ruin(referee: Referee, use: Use) -> None:
    referee.emit(Marked(use.targets[0].name, _gone(use.option)))
    referee.tell(f"The {use.option} is ruined.")


def fit(referee: Referee, use: Use, rules: Graft) -> None:
    wearer, donor, now = use.user, use.targets[0], referee.now(use.user)
    limb = next(limb for limb in LIMBS if limb == use.option)
    referee.emit(Marked(donor.name, _gone(limb)))
    timer = start_timer(referee, use, wearer)
    for graft in _fitted_at(wearer, now):
        change(referee, wearer, graft, replace(graft, until=timer.until))
    name, lends = f"wearing {a(limb)} of {donor.title}", _lent(referee, donor, limb, rules)
    theirs = [one for one in wearer.conditions if one.lends and one.target == donor.name]
    if len(theirs) + 1 == A_PAIR * len(LIMBS) and (harmonic := _harmonic(referee, use, rules)):
        lends = replace(lends, borrowed_harmonics=dict([harmonic]))
        name += f", with {harmonic_rules(referee.tables, harmonic[0]).name} {harmonic[1]}"
    graft = replace(left_by(use, limb, name, timer), target=donor.name, beat=now, lends=lends)
    gain_condition(referee, wearer, graft, timer.words)


def _lent(referee: Referee, donor: Actor, limb: str, rules: Graft) -> Alteration:
    body = referee.bodies.profile(donor)
    skills = rules.arm_skills if limb == "arm" else rules.leg_skills

    def is_on_it(name: str) -> bool:
        return limb == "arm" and not any(word in name.lower() for word in rules.not_on_arms)

    return Alteration(
        borrowed_statistics=body.statistics,
        borrowed_skills={skill: body.skills[skill] for skill in skills if skill in body.skills},
        borrowed_weapons=tuple(weapon for weapon in body.natural_weapons if is_on_it(weapon.name)),
        borrowed_attacks=tuple(
            attack for attack in body.attacks if not attack.made and is_on_it(attack.name)
        ),
    )


def _harmonic(referee: Referee, use: Use, rules: Graft) -> tuple[str, int] | None:
    theirs = list(referee.bodies.profile(use.targets[0]).harmonics)
    if not theirs or not (level := amount(referee, use, rules.harmonic_level, "the borrowed level")):
        return None
    harmonic = referee.dice("grafts").pick(theirs)
    return harmonic, min(level, len(harmonic_rules(referee.tables, harmonic).levels))


def _fitted_at(wearer: Actor, time: int) -> list[Condition]:
    return [condition for condition in wearer.conditions if condition.lends and condition.beat == time]


def _gone(limb: str) -> str:
    return f"{limb} taken"
