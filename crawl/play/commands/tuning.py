"""Using Harmonics, and ending what they have left behind."""

from crawl.english import listed
from crawl.errors import RefusedError
from crawl.play import clock
from crawl.play.actors import Actor, Condition
from crawl.play.combat.attacks import spend_attack
from crawl.play.combat.order import take_up_arms
from crawl.play.commands.exploring import search_room
from crawl.play.commands.registry import command
from crawl.play.harm import Blame, end_condition, kill
from crawl.play.naming import matches
from crawl.play.powers.allowing import in_area, why_not
from crawl.play.powers.paying import Use
from crawl.play.powers.reading import powers_named, read_use
from crawl.play.powers.servants import servants_of
from crawl.play.powers.tuning import tune
from crawl.play.referee import Referee
from crawl.rules.harmonics.oddities import Servant

TOPIC = "Harmonics"


@command(
    "use POWER [on WHO] [OPTION]",
    "Use a Harmonic, like: use raw tuning on ghoul 2 level 1 frost. `look WHO` lists what is open to them.",
    TOPIC,
    "either",
    "tune",
    "cast",
)
def use_power(referee: Referee, words: str) -> None:
    carry_out(referee, read_use(referee, words))


def carry_out(referee: Referee, use: Use) -> None:
    """An attack starts a fight, in which the user may have to wait for others."""
    user = use.user
    if use.power.action == "search":
        search_room(referee, use)
        return
    if use.is_harmful:
        referee.actors = [user]
        foes = use.targets or [
            one for one in in_area(referee, use) if one.side != user.side or user.is_foe(one)
        ]
        if not take_up_arms(referee, foes[0]):
            return
        if reason := why_not(referee, use):
            referee.tell(f"{user.name} cannot use it just now. {reason}")
            return
    tune(referee, use)


@command(
    "stop [POWER|SERVANT]",
    "End a power that can be ended at will, or let a servant go.",
    TOPIC,
    "either",
    "dismiss",
)
def stop(referee: Referee, words: str) -> None:
    state = referee.state
    kept = [servant for actor in referee.actors for servant in servants_of(state, actor)]
    servants = matches(words, kept, lambda servant: servant.name)[:1]
    running = [] if servants else _running(referee)
    if words and not servants:
        keys = powers_named(referee, words)[0]
        running = [pair for pair in running if pair[1].source and pair[1].source.power in keys]
        powers = (pair for actor in referee.actors for pair in referee.bodies.powers(actor).items())
        if any(source.power in keys and isinstance(power.odd, Servant) for source, power in powers):
            servants = kept
    if not servants:
        _end_at_will(referee, running)
    for servant in servants:
        kill(referee, servant, Blame("ruling", "as its master lets it go"))


def _running(referee: Referee) -> list[tuple[Actor, Condition]]:
    users = [actor.name for actor in referee.actors]
    here = referee.state.present(referee.actor.room)
    return [
        (bearer, condition) for bearer in here for condition in bearer.conditions if condition.user in users
    ]


def _end_at_will(referee: Referee, running: list[tuple[Actor, Condition]]) -> None:
    if not running:
        raise RefusedError("They have nothing like that to stop.")
    stoppable = [pair for pair in running if _can_be_stopped(pair[1])]
    named = dict.fromkeys(referee.bodies.power_behind(one).name for _, one in stoppable or running)
    if not stoppable:
        raise RefusedError(f"{listed(named)} cannot be ended early.")
    if len(named) > 1:
        raise RefusedError(f"Say which: {listed(named, 'or')}.")
    for bearer, condition in stoppable:
        if condition.kind == "smoke" and (fight := referee.state.fight_of(bearer)):
            spend_attack(referee, fight, bearer, whole_turn=True)
        elif condition.kind == "smoke":
            clock.spend(referee, [bearer], referee.turn, company=True)
        end_condition(referee, bearer, condition)


def _can_be_stopped(condition: Condition) -> bool:
    by_choice = {"user-chooses", "user-acts"} & set(condition.endings)
    return bool(by_choice or condition.lends or condition.kind == "hidden")
