"""The raised dead, who follow their master and fight."""

from msgspec.structs import replace

from crawl.content.things import Attack, Creature
from crawl.english import counted
from crawl.play.actors import Actor
from crawl.play.events.people import Joined
from crawl.play.events.tuning import Marked
from crawl.play.powers.paying import Use
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.combat import Combat
from crawl.rules.harmonics.oddities import Servant
from crawl.rules.profile import Alteration, avatar_profile
from crawl.rules.strikes import strikes

RAISED = "raised"


def servants_of(state: State, master: Actor) -> list[Actor]:
    return [actor for actor in state.actors.values() if actor.master == master.name and actor.inside]


def why_not(referee: Referee, use: Use, rules: Servant) -> str | None:
    corpse, kept = use.targets[0], servants_of(referee.state, use.user)
    if corpse.master:
        return f"{corpse.name} has been raised once, and cannot be again."
    if 0 < rules.most <= len(kept):
        return f"{use.user.name} can keep only {counted(rules.most, 'servant')}. `dismiss NAME` lets one go."
    if (total := _lp(corpse) + sum(servant.lp_max for servant in kept)) > rules.total_lp:
        return f"That would make {total} LP of servants, and {use.user.name} can keep {rules.total_lp}."
    return None


def raise_up(referee: Referee, use: Use, rules: Servant) -> None:
    corpse, master = use.targets[0], use.user
    body = _body(referee, corpse, rules)
    name = body.name
    while name in referee.state.actors:
        name += " II"
    servant = Actor(
        name=name,
        role="creature",
        side=master.side,
        creature=body,
        master=master.name,
        room=master.room,
        square=corpse.square,
        lp=body.lp,
        lp_max=body.lp,
        mood=master.mood,
        grudges=master.grudges,
    )
    referee.emit(Marked(corpse.name, RAISED))
    referee.emit(Joined(servant))
    referee.tell(f"{corpse.title} rises to serve {master.title}, as {name}, with {body.lp} LP.")


def _lp(corpse: Actor) -> int:
    return max(1, corpse.lp_max // 2)


def _body(referee: Referee, corpse: Actor, rules: Servant) -> Creature:
    in_life = referee.bodies.profile(corpse)
    bare = in_life
    if corpse.sheet:
        bare = avatar_profile(referee.tables, corpse.sheet, corpse.shape, Alteration(passives_jammed=True))
    celerity, mind = bare.statistics.celerity // 2, rules.mind
    name = f"risen {corpse.name}"
    return Creature(
        name=name,
        plural=f"{name}s",
        count=1,
        text="It does as its master wills.",
        statistics=replace(
            bare.statistics, celerity=celerity, conviction=mind, omniscience=mind, brilliance=mind
        ),
        lp=_lp(corpse),
        attacks=tuple(
            Attack(one.name, 0, str(one.damage), one.yards, kind=one.kind, lethal=one.lethal)
            for one in strikes(referee.tables, bare, ())
            if not one.made
        )
        or (Attack("blow", 0, rules.blow),),
        armour=rules.ef - celerity // referee.tables.rules(Combat).celerity_per_ef,
        undead=True,
        fearless=True,
        flies=in_life.flies,
        sees_in_dark=in_life.sees_in_dark,
    )
