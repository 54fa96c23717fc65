"""What a finished game's log means for a campaign."""

from collections import Counter
from collections.abc import Iterable

from crawl.content.tables import Tables
from crawl.content.things import GEAR_KINDS, Item, Weapon
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.play.actors import Actor
from crawl.play.events.base import Ended, Event, Tested
from crawl.play.events.people import Joined
from crawl.play.events.places import Carried, Moved
from crawl.play.events.tuning import Tuned
from crawl.play.history import History
from crawl.play.log import Log
from crawl.play.modes.base import HARE
from crawl.play.state import State
from crawl.rules.modes import mode_rules
from crawl.rules.skills import Skills
from crawl.show.league_rules import LeagueRules
from crawl.show.ledger import Campaign, Fate, Played, Showing
from crawl.show.moments import peak
from crawl.show.ratings import Rated, Ratings
from crawl.show.roster import Member, active_pcs, can_rise, id_of, league, studio_for, worth_keeping
from crawl.show.rules import HAUL


def endings(log: Log) -> tuple[str, ...]:
    """The hash at each time that the game ended: there are more than one if an ending was undone."""
    pairs = zip(log.entries, log.hashes, strict=True)
    return tuple(hash_ for entry, hash_ in pairs if any(isinstance(event, Ended) for event in entry.events))


def result_of(log: Log, campaign: Campaign, number: int) -> Played:
    history = History.of(log)
    state, tables = history.state, Tables(frozen=log.header.tables)
    if not state.progress.over:
        raise SplinterError(
            f"The game in {log.path} is not over. To finish it: splinter run --log {log.path}"
        )
    if not any(player.sheet for player in state.players if player.role == "pc"):
        raise SplinterError(f"The PCs in {log.path} are guests, and a league keeps only Splinter's Players.")
    ratings = Ratings(log.header).follow(history.done)
    natives = [rated for rated in ratings.table() if state.actors[rated.name].sheet]
    judge = _Judge(campaign, tables, history, ratings)
    return Played(
        number=number,
        title=state.level.title,
        mode=mode_rules(tables, state.setup.mode).title,
        tier=ratings.tier.title,
        peak=peak(ratings)[1],
        showings=tuple(judge.showing(state.actors[rated.name], rated) for rated in natives),
        opening=log.hashes[0],
        endings=endings(log),
    )


class _Judge:
    def __init__(self, campaign: Campaign, tables: Tables, history: History, ratings: Ratings) -> None:
        self.campaign, self.tables, self.state, self.ratings = campaign, tables, history.state, ratings
        self.rules, self.members = campaign.tables.rules(LeagueRules), league(campaign)
        self.practice = _practice(tables, history.events())
        self.met = _creatures_met(history.events())

    def showing(self, actor: Actor, rated: Rated) -> Showing:
        assert actor.sheet, "guests have been left out"
        member, fate, goal = self._member(actor), self._fate(actor), rated.star.goal
        player = member.id if member else id_of(actor.name, actor.sheet)
        goal_met = goal is not None and rated.counts.get(goal.deed, 0) >= goal.count
        grows = fate == "home" and (not member or member.sheet.avatar.name == actor.sheet.avatar.name)
        found, lost = self._change_of_kit(actor) if grows else ((), ())
        return Showing(
            player=player,
            name=actor.name,
            rival=actor.role == "rival",
            sheet=actor.sheet,
            studio=rated.star.studio or studio_for(self.campaign, player),
            known_for=self._known_for(member, rated),
            points=rated.points,
            fame=self.ratings.fame(rated) + (goal.fame if goal and goal_met else 0),
            fate=fate,
            death=_death(self.state, actor),
            gp=rated.counts.get(HAUL, 0),
            kills=actor.kills,
            goal=goal,
            goal_met=goal_met,
            lesson=self._lesson(actor) if grows else "",
            met=tuple(self.met.get(actor.name, ())),
            found=found,
            lost=lost,
        )

    def _member(self, actor: Actor) -> Member | None:
        """A PC whose Avatar was made up for one game is still the roster's Player of that name."""
        assert actor.sheet
        wanted = id_of(actor.name, actor.sheet)
        same = [one for one in self.members if wanted in (one.id, id_of(one.name, one.sheet))]
        if not same and actor.role == "pc":
            same = [one for one in active_pcs(self.members) if one.name.casefold() == actor.name.casefold()]
        return next(iter(same), None)

    def _known_for(self, member: Member | None, rated: Rated) -> int:
        """Every game repeats it, in case the first is taken back."""
        if member:
            return member.record[0][1].known_for if member.record else 0
        is_rival = any(one.rival for one in self.state.setup.entrants if one.name == rated.name)
        return rated.star.fame * is_rival

    def _fate(self, actor: Actor) -> Fate:
        if actor.death:
            spared = self.campaign.spares_losers and actor.death.cause in self.rules.spared_from
            return "spared" if spared else "dead"
        return "home" if actor.status == "out" else "absent"

    def _lesson(self, actor: Actor) -> str:
        assert actor.sheet
        rolled = self.practice.get(actor.name, Counter()).most_common()
        fit = (skill for skill, rolls in rolled if rolls >= self.rules.practice)
        return next((skill for skill in fit if can_rise(self.tables, actor.sheet, skill)), "")

    def _change_of_kit(self, actor: Actor) -> tuple[tuple[Item, ...], tuple[str, ...]]:
        """Those who went in with nothing left their own kit at home, and have lost none of it."""
        assert actor.sheet
        equipped = mode_rules(self.tables, self.state.setup.mode).equipped and actor.team != HARE
        took = Counter(item.name for item in actor.sheet.avatar.gear * equipped)
        found: list[Item] = []
        for item in actor.items:
            if took[item.name]:
                took[item.name] -= 1
            elif item.kind in GEAR_KINDS:  # treasure goes to the judges
                found.append(item)
        kit = [item for item in actor.sheet.avatar.gear if not took[item.name]]
        return tuple(worth_keeping(self.campaign.tables, actor.sheet, kit, found)), tuple(took.elements())


def _death(state: State, actor: Actor) -> str:
    if not (death := actor.death):
        return ""
    room = "" if death.room is None else f", in {state.moment.all_rooms[death.room].name}"
    return f"at {clock(death.time)} {death.how}{room}"


def _practice(tables: Tables, events: Iterable[Event]) -> dict[str, Counter[str]]:
    """How often each actor rolled each skill. A roll is named for its skill, or an attack for its weapon."""
    skills = {skill.name: key for key, skill in tables.rules(Skills).skill.items()}
    weapons: dict[str, Weapon] = {}
    powers: set[str] = set()
    rolls: dict[str, Counter[str]] = {}
    for event in events:
        if isinstance(event, Joined | Carried):
            items = event.actor.items if isinstance(event, Joined) else event.items
            weapons |= {item.name: item.weapon for item in items if item.weapon}
        elif isinstance(event, Tuned):
            powers.add(event.power)
        elif isinstance(event, Tested):
            if not event.attack:
                used = next((key for name, key in skills.items() if event.test.startswith(name)), "")
            elif weapon := weapons.get(means := event.test.partition(" at ")[0]):
                used = "technology" if weapon.high_tech else f"{weapon.use}-combat"
            else:
                used = "" if means in powers else "unarmed-combat"
            rolls.setdefault(event.actor, Counter()).update(filter(None, [used]))
    return rolls


def _creatures_met(events: Iterable[Event]) -> dict[str, dict[str, None]]:
    """For each walker, the kinds of creature that have been in the rooms that they have been in."""
    dwellers: dict[int | None, dict[str, None]] = {}
    rooms: dict[str, int] = {}
    met: dict[str, dict[str, None]] = {}
    for event in events:
        if isinstance(event, Moved):
            for name in event.actors:
                rooms[name] = event.room
                met.setdefault(name, {}).update(dwellers.get(event.room, {}))
        elif isinstance(event, Joined) and (creature := event.actor.creature) and not event.actor.master:
            dwellers.setdefault(event.actor.room, {})[creature.name] = None
            for name in (name for name, room in rooms.items() if room == event.actor.room):
                met[name][creature.name] = None
    return met
