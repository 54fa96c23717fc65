"""The roster and the league table, as a fold of a campaign's ledger."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.content.things import Item
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.rules.characters import Characters
from crawl.rules.profile import avatar_profile
from crawl.rules.sheet import Sheet
from crawl.rules.skills import Skills
from crawl.show.league_rules import LeagueRules, Milestone
from crawl.show.ledger import Campaign, Played, Ruled, Showing, Signed


@dataclass
class Member:
    id: str
    name: str
    sheet: Sheet  # as it is now, with what they have learned, found and been given
    rival: bool
    studio: str
    fame: int = 0
    status: Literal["active", "dead", "retired"] = "active"
    sponsor: str = ""
    misses: int = 0  # goals in a row
    met: dict[str, None] = field(default_factory=dict)  # kinds of creature, in order
    record: list[tuple[Played, Showing]] = field(default_factory=list)

    @property
    def own_sheet(self) -> Sheet:
        """Under the name that the table knows, where a made-up Player has a longer one."""
        return replace(self.sheet, player=replace(self.sheet.player, name=self.name))

    @property
    def games(self) -> int:
        return sum(showing.fate != "absent" for _, showing in self.record)

    @property
    def wins(self) -> int:
        return sum(showing.fate == "home" for _, showing in self.record)

    @property
    def kills(self) -> int:
        return sum(showing.kills for _, showing in self.record)

    @property
    def gp(self) -> int:
        return sum(showing.gp for _, showing in self.record)

    @property
    def death(self) -> str:
        deaths = [(game, showing) for game, showing in self.record if showing.fate == "dead"]
        if self.status != "dead":
            return ""
        game, showing = deaths[-1]
        return f"killed in game {game.number}, {game.title}, {showing.death}"

    def milestones(self, rules: LeagueRules) -> list[Milestone]:
        """All that could be theirs, nearest first."""
        theirs = (one for one in rules.milestone.values() if one.origin in (None, self.sheet.player.origin))
        return sorted(theirs, key=lambda one: one.fame)


def id_of(name: str, sheet: Sheet) -> str:
    """A Player keeps one Avatar for life, so a namesake with another is someone else."""
    return f"{name}/{sheet.avatar.name}".casefold()


def studio_for(campaign: Campaign, player: str) -> str:
    return Dice(campaign.seed, "studio", player).pick(list(campaign.tables.rules(LeagueRules).studio))


def league(campaign: Campaign) -> list[Member]:
    """Everyone who has signed or played, by Fame, then wins, then name."""
    members: dict[str, Member] = {}
    for entry in campaign.ledger:
        if isinstance(entry, Signed):
            name = entry.sheet.player.name
            member = members.setdefault(
                entry.player, Member(entry.player, name, entry.sheet, False, entry.studio)
            )
            member.name, member.sheet, member.rival = name, entry.sheet, False
        elif isinstance(entry, Ruled):
            if entry.player in members:  # they may have come with a game that has been taken back
                _rule(members[entry.player], entry)
        elif not entry.taken_back:
            for one in entry.showings:
                new = Member(one.player, one.name, one.sheet, one.rival, one.studio, one.known_for)
                _play(campaign.tables, members.setdefault(one.player, new), entry, one)
    return sorted(members.values(), key=lambda member: (-member.fame, -member.wins, member.name, member.id))


def active_pcs(members: Iterable[Member]) -> list[Member]:
    return [member for member in members if member.status == "active" and not member.rival]


def named(members: Iterable[Member], name: str) -> Member | None:
    """By their whole name or its first word. Of namesakes, a PC comes first, and then the living."""
    wanted = " ".join(name.casefold().split())
    found = [one for one in members if wanted in (one.name.casefold(), one.name.casefold().split()[0])]
    return min(
        found,
        key=lambda one: (one.rival, one.status != "active", one.name.casefold() != wanted),
        default=None,
    )


def find_member(members: list[Member], name: str) -> Member:
    if member := named(members, name):
        return member
    choices = dict.fromkeys(one.name for one in sorted(members, key=lambda one: one.rival))
    raise SplinterError(f"Nobody in this campaign is called {name!r}. {suggest(name, choices)}")


def can_rise(tables: Tables, sheet: Sheet, skill: str) -> bool:
    """Only a skill that the Avatar has: one die of its own would be worse than none."""
    level, known = sheet.avatar.skills.get(skill, 0), tables.rules(Skills).skill.get(skill)
    if not level or not known or level >= tables.rules(Characters).skill_limit.ever:
        return False
    bare = replace(sheet, avatar=replace(sheet.avatar, harmonics={}))
    cap = known.cap(avatar_profile(tables, bare, "man").statistics, veteran=True)
    return cap is None or level < cap


def worth_keeping(tables: Tables, sheet: Sheet, kit: list[Item], found: Iterable[Item]) -> list[Item]:
    """Nothing twice, and not so much that there is no room left for treasure."""
    most = avatar_profile(tables, sheet, "man").capacity * tables.rules(LeagueRules).kit_load
    kept: list[Item] = []
    for item in found:
        is_new = all(one.name != item.name for one in (*kit, *kept))
        if is_new and sum(round(100 * one.stone) for one in (*kit, *kept, item)) <= most:
            kept.append(item)
    return kept


def summary(campaign: Campaign) -> dict[str, Any]:
    """The shape that `campaign show --json` promises."""
    rules = campaign.tables.rules(LeagueRules)
    return {
        "title": campaign.title,
        "spares_losers": campaign.spares_losers,
        "games": [
            {
                "number": game.number,
                "title": game.title,
                "mode": game.mode,
                "tier": game.tier,
                "peak": game.peak,
            }
            for game in campaign.games
        ],
        "league": [
            {
                "name": member.name,
                "rival": member.rival,
                "avatar": member.sheet.avatar.name,
                "status": member.status,
                "death": member.death or None,
                "fame": member.fame,
                "games": member.games,
                "wins": member.wins,
                "kills": member.kills,
                "gp": member.gp,
                "studio": member.studio,
                "sponsor": member.sponsor or None,
                "earned": [one.title for one in member.milestones(rules) if one.fame <= member.fame],
                "skills": member.sheet.avatar.skills,
                "met": list(member.met),
                "gear": [item.name for item in member.sheet.avatar.gear],
                "possessions": member.sheet.player.possessions,
            }
            for member in league(campaign)
        ],
    }


def _play(tables: Tables, member: Member, game: Played, showing: Showing) -> None:
    member.record.append((game, showing))
    member.fame += showing.fame
    member.rival &= showing.rival
    member.met |= dict.fromkeys(showing.met)
    if showing.fate != "absent":
        member.status = "dead" if showing.fate == "dead" else "active"
    if showing.goal and showing.goal_met:
        member.sponsor, member.misses = showing.goal.sponsor, 0
        _own(member, [showing.goal.gift], ())
    elif showing.goal and showing.fate != "absent":
        member.misses += 1
        member.sponsor *= member.misses < tables.rules(LeagueRules).patience
    skills = dict(member.sheet.avatar.skills)
    if showing.lesson and can_rise(tables, member.sheet, showing.lesson):
        skills[showing.lesson] += 1
    avatar = replace(member.sheet.avatar, skills=skills, gear=_kit(tables, member.sheet, showing))
    member.sheet = replace(member.sheet, avatar=avatar, veteran=True)


def _kit(tables: Tables, sheet: Sheet, showing: Showing) -> tuple[Item, ...]:
    kit = list(sheet.avatar.gear)
    for name in showing.lost:
        if gone := next((item for item in kit if item.name == name), None):
            kit.remove(gone)
    kit += worth_keeping(tables, sheet, kit, showing.found)
    return tuple(replace(item, id=number) for number, item in enumerate(kit, 1))


def _rule(member: Member, ruling: Ruled) -> None:
    member.fame = max(0, member.fame + ruling.fame)
    member.studio = ruling.studio or member.studio
    member.status = ruling.status or member.status
    _own(member, ruling.gives, ruling.takes)


def _own(member: Member, gives: Iterable[str], takes: tuple[str, ...]) -> None:
    player = member.sheet.player
    owned = dict.fromkeys(thing for thing in (*player.possessions, *gives) if thing and thing not in takes)
    if tuple(owned) != player.possessions:
        member.sheet = replace(member.sheet, player=replace(player, possessions=tuple(owned)), veteran=True)
