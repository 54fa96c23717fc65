"""A campaign's next game: what is advised, what the sponsors offer, and who is cast in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crawl.content.tables import Tables, joined
from crawl.dice.streams import Dice
from crawl.english import a, listed, slug
from crawl.errors import SplinterError
from crawl.level.model import Level, Recipe
from crawl.play.billing import Billing, Goal, Star
from crawl.play.casting import Options, make_setup, strangers
from crawl.play.game import Game
from crawl.play.state import Entrant
from crawl.rules.modes import mode_rules
from crawl.rules.sheet import Sheet
from crawl.show.league_rules import LeagueRules
from crawl.show.ledger import Campaign
from crawl.show.roster import Member, active_pcs, id_of, league, named, studio_for
from crawl.show.rules import RatingRules, danger_of, tables_for_tier


class Booking(NamedTuple):
    number: int
    mode: str
    tier: str
    party: list[Member]
    offers: dict[str, Goal]  # by name
    advice: list[str]  # where the league would have chosen otherwise


def book(
    campaign: Campaign,
    *,
    party: Sequence[str] = (),
    mode: str | None = None,
    tier: str | None = None,
    level: Level | None = None,
) -> Booking:
    """What the GM has not chosen is as the league advises. Its advice never refuses anything."""
    tables, members = campaign.tables, league(campaign)
    rules, tiers = tables.rules(LeagueRules), tables.rules(RatingRules)
    pcs = _party(members, party)
    fame = sum(pc.fame for pc in pcs) // max(1, len(pcs))
    newcomers = [pc.name for pc in pcs if not pc.wins]
    on_trial = 2 * len(newcomers) > len(pcs) or not pcs
    mode = slug(mode or (level.mode if level else rules.trials[0] if on_trial else _mode_due(campaign, fame)))
    title = mode_rules(tables, mode).title
    fit = [
        name
        for name in tiers.tiers
        if tiers.tier[name].fame <= fame and not (level and tiers.tier[name].danger > danger_of(level))
    ]
    tier = tiers.tier_called(tier or (fit[-1] if fit and not on_trial else ""))
    advice = []
    if newcomers and mode not in rules.trials:
        trial = mode_rules(tables, rules.trials[0]).title
        advice.append(f"Not yet proved: {listed(newcomers)}. A newcomer usually begins with {trial}.")
    gates = [(a(tiers.tier[tier].title), tiers.tier[tier].fame)]
    gates += [(title, one.fame) for one in rules.milestone.values() if one.mode == mode]
    advice += [
        f"It takes {needed:,} Fame to be invited to {what}, and the party averages {fame:,}."
        for what, needed in gates
        if needed > fame
    ]
    offers = {pc.name: goal for pc in pcs if (goal := _offer(campaign, pc, mode, tier))}
    return Booking(campaign.next_number, mode, tier, pcs, offers, advice)


def recipe_for(campaign: Campaign, booking: Booking) -> Recipe:
    """For a level as deadly as the tier asks, with places for the whole party."""
    from crawl.generate.venues import venue_of  # only a new level needs the generator

    tables, rules = campaign.tables, mode_rules(campaign.tables, booking.mode)
    return Recipe(
        seed=f"{campaign.seed}-{booking.number}",
        mode=booking.mode,
        danger=max(
            venue_of(tables, booking.mode).danger, tables.rules(RatingRules).tier[booking.tier].danger
        ),
        players=len(booking.party) if len(booking.party) > rules.players else None,
    )


def suits(campaign: Campaign, booking: Booking, level: Level) -> bool:
    tables = campaign.tables
    same_layout = mode_rules(tables, booking.mode).layout == mode_rules(tables, level.mode).layout
    return same_layout and danger_of(level) >= tables.rules(RatingRules).tier[booking.tier].danger


def start_game(campaign: Campaign, booking: Booking, level: Level, options: Options) -> Game:
    """The booked party, with rivals old and new. `options.party` and `options.sheets` are not used."""
    tables = tables_for_tier(Tables(joined([campaign.own, level.tables])), booking.tier, level)
    sheets = [pc.own_sheet for pc in booking.party]
    options = options._replace(party=(), sheets=sheets, mode=booking.mode)
    setup, members = make_setup(level, tables, options), league(campaign)
    places = sum(entrant.rival for entrant in setup.entrants)
    options = options._replace(rivals=_rivals(campaign, members, booking, setup.seed, places))
    billing = Billing(
        tier=booking.tier,
        campaign=campaign.seed,
        title=campaign.title,
        episode=booking.number,
        spares_losers=campaign.spares_losers,
        stars=dict(_stars(campaign, members, booking, make_setup(level, tables, options).entrants)),
    )
    return Game.start(level, tables, options._replace(billing=billing))


def _mode_due(campaign: Campaign, fame: int) -> str:
    """A mode that Fame has opened comes at once, and after that takes its turn with the rest."""
    rules, played = campaign.tables.rules(LeagueRules), {game.mode for game in campaign.games}
    opened = [one.mode for one in rules.milestone.values() if one.mode and one.fame <= fame]
    if untried := [mode for mode in opened if mode_rules(campaign.tables, mode).title not in played]:
        return untried[-1]
    modes = [*rules.modes, *opened]
    return modes[max(0, len(campaign.games) - 1) % len(modes)]


def _party(members: list[Member], names: Sequence[str]) -> list[Member]:
    if not names:
        return sorted(active_pcs(members), key=lambda pc: pc.name)
    party: dict[str, Member] = {}
    for name in names:
        member = named(members, name)
        if member and member.status == "dead" and not member.rival:
            raise SplinterError(f"{member.name} was {member.death}. `campaign rule --alive` overrules that.")
        if not member or member.rival:
            pcs = listed(pc.name for pc in active_pcs(members)) or "nobody"
            raise SplinterError(
                f"No PC is called {name!r}. The roster has {pcs}, and `campaign sign` adds to it."
            )
        party[member.id] = member
    return list(party.values())


def _offer(campaign: Campaign, pc: Member, mode: str, tier: str) -> Goal | None:
    """From their own sponsor, until their Fame draws a grander one."""
    rules, dice = (
        campaign.tables.rules(LeagueRules),
        Dice(campaign.seed, "offer", campaign.next_number, pc.id),
    )
    offers = [
        (name, sponsor, goal)
        for name, sponsor in rules.sponsor.items()
        for goal in map(rules.goal.__getitem__, sponsor.goals)
        if sponsor.fame <= pc.fame and (not goal.modes or mode in goal.modes)
    ]
    if not offers:
        return None
    name, sponsor, goal = max(dice.shuffled(offers), key=lambda one: (one[1].fame, one[0] == pc.sponsor))
    return Goal(
        sponsor=name,
        text=goal.text,
        deed=goal.deed,
        count=goal.count,
        fame=goal.fame * campaign.tables.rules(RatingRules).tier[tier].scale,
        gift=next((gift for gift in sponsor.gifts if gift not in pc.sheet.player.possessions), ""),
    )


def _rivals(
    campaign: Campaign, members: list[Member], booking: Booking, seed: str, places: int
) -> list[Sheet]:
    """Survivors come back, the most famous first. A stranger has the name of nobody who is in the league."""
    tables, taken = campaign.tables, {_first_name(pc.name) for pc in booking.party}
    back: list[Sheet] = []
    for one in members:
        if one.rival and one.status == "active" and _first_name(one.name) not in taken:
            taken.add(_first_name(one.name))
            back.append(one.sheet)
    del back[places * tables.rules(LeagueRules).returning_rivals // 100 :]
    known = {one.id: one for one in members}
    others = [one.sheet for one in members if one.status != "dead" or not one.rival]
    while True:
        new = strangers(tables, seed, places - len(back), others)
        ghosts = [sheet for sheet in new if id_of(sheet.player.name.split()[0], sheet) in known]
        if not ghosts:  # a level that is played twice would bring back its dead
            return [*back, *new]
        others += ghosts


def _first_name(name: str) -> str:
    return name.casefold().split()[0]


def _stars(
    campaign: Campaign, members: list[Member], booking: Booking, entrants: Sequence[Entrant]
) -> Iterator[tuple[str, Star]]:
    """A stranger has earned their place in this tier somewhere else."""
    studios = campaign.tables.rules(LeagueRules).studio
    least = campaign.tables.rules(RatingRules).tier[booking.tier].fame
    known = {id_of(one.name, one.sheet): one for one in members}
    for entrant in entrants:
        assert entrant.sheet, "a league books no guest from another game"
        player = id_of(entrant.name, entrant.sheet)
        if member := known.get(player):
            fame, studio = member.fame, member.studio
        else:
            fame = Dice(campaign.seed, "fame", player).between(least, 2 * least) * entrant.rival
            studio = studio_for(campaign, player)
        likes = studios[studio].likes if studio in studios else ""
        goal = None if entrant.rival else booking.offers.get(entrant.name)
        yield entrant.name, Star(fame=fame, studio=studio, likes=likes, goal=goal)
