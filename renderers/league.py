"""A campaign in words: the league table, a game's results, one Player's card and the next game."""

from collections.abc import Iterator

from crawl.english import a, capital, counted, listed
from crawl.rules.modes import mode_rules
from crawl.rules.skills import Skills
from crawl.show.booking import Booking
from crawl.show.campaign import Added
from crawl.show.league_rules import LeagueRules
from crawl.show.ledger import Campaign, Played, Showing
from crawl.show.roster import Member, league
from crawl.show.rules import RatingRules
from renderers.table.lines import GAP, Line, columns
from renderers.table.ratings import audience, offer

_FATES = {"home": "got home", "dead": "killed", "spared": "lost, and was spared", "absent": "sat it out"}


def league_screen(campaign: Campaign, *, everyone: bool = False) -> Iterator[Line]:
    """Dead rivals are many, so they are left out unless asked for. They keep their places."""
    members, spared = league(campaign), " Losers are spared." * campaign.spares_losers
    yield Line(f"{campaign.title}, after {counted(len(campaign.games), 'game')}.{spared}", "heading")
    rows = [["", "Player", "", "Fame", "Games", "Wins", "GP", "Studio", "Sponsor"]]
    shown = [one for one in members if everyone or not (one.rival and one.status == "dead")]
    for one in shown:
        role = ("rival" if one.rival else "PC") + f", {one.status}" * (one.status != "active")
        figures = [f"{figure:,}" for figure in (one.fame, one.games, one.wins, one.gp)]
        rows.append([str(_place(members, one)), one.name, role, *figures, one.studio, one.sponsor])
    yield from columns(rows) if shown else [Line("Nobody has signed yet.")]
    if hidden := len(members) - len(shown):
        yield Line(f"Not shown: {counted(hidden, 'dead rival')}. --all lists them.", "dice")
    if campaign.games:
        yield from (GAP, _studios(members), GAP, *_games(campaign.games))
    if dead := [one for one in shown if one.status == "dead"]:
        yield from (GAP, *(Line(f"{one.name} was {one.death}.") for one in dead))


def results_screen(added: Added) -> Iterator[Line]:
    game, before = added.game, {one.id: one for one in league(added.before)}
    after = {one.id: one for one in league(added.after)}
    yield Line(
        f"Game {game.number}, {game.title}, drew {audience(game.peak)} viewers at its peak.", "heading"
    )
    for showing in (one for one in game.showings if not one.rival):
        member, was = after[showing.player], before.get(showing.player)
        yield Line(f"{showing.name} {_fate(showing)}. Fame +{showing.fame:,}, to {member.fame:,}.")
        changes = [
            *_gains(added.after, showing),
            *_openings(added.after, member, was),
            *_notes(showing, member, was),
        ]
        yield from (Line(f" {change}") for change in changes)


def member_screen(campaign: Campaign, member: Member) -> Iterator[Line]:
    player, avatar, rules = member.sheet.player, member.sheet.avatar, campaign.tables.rules(LeagueRules)
    yield Line(
        f"{member.name}, {a(player.origin)}, as the {capital(avatar.bloodline)} {avatar.name}", "heading"
    )
    studio, milestones = rules.studio.get(member.studio), member.milestones(rules)
    ahead = [(one.fame, a(one.title)) for one in campaign.tables.rules(RatingRules).tier.values()]
    ahead += [(one.fame, one.title) for one in milestones]
    coming = min((one for one in ahead if one[0] > member.fame and member.status != "dead"), default=None)
    skills = (f"{_skill(campaign, key)} {level}" for key, level in avatar.skills.items())
    facts = {
        "Status": capital(member.death or member.status),
        "Fame": f"{member.fame:,}" + (f". Next, at {coming[0]:,}: {coming[1]}" if coming else ""),
        "Has earned": listed(one.title for one in milestones if one.fame <= member.fame),
        "Studio": member.studio + (f", which {studio.about}" if studio and studio.about else ""),
        "Promoted for": studio.likes if studio else "",
        "Sponsor": member.sponsor,
        "Possessions": "; ".join(player.possessions),
        "Gear": ", ".join(item.name for item in avatar.gear),
        "Skills": ", ".join(skills),
        "Has met": ", ".join(member.met),
    }
    yield from (Line(f"{label}: {fact}.") for label, fact in facts.items() if fact)
    for game, showing in member.record:
        yield from (GAP, Line(f"Game {game.number}, {game.title}: {_fate(showing)}. Fame +{showing.fame:,}."))
        yield from (Line(f" {gain}") for gain in _gains(campaign, showing))


def booking_screen(campaign: Campaign, booking: Booking) -> Iterator[Line]:
    tier, mode = (
        campaign.tables.rules(RatingRules).tier[booking.tier],
        mode_rules(campaign.tables, booking.mode),
    )
    party = listed(pc.name for pc in booking.party)
    yield Line(f"Next is game {booking.number}, {a(tier.title)}: {mode.title}, for {party}.", "heading")
    yield from (Line(f"{goal.sponsor} to {name}: {offer(goal)}.") for name, goal in booking.offers.items())
    yield from (Line(advice, "alarm") for advice in booking.advice)


def _place(members: list[Member], member: Member) -> int:
    """Those level on Fame and wins share a place."""
    return 1 + sum((one.fame, one.wins) > (member.fame, member.wins) for one in members)


def _studios(members: list[Member]) -> Line:
    totals: dict[str, int] = {}
    for member in members:
        totals[member.studio] = totals.get(member.studio, 0) + sum(one.fame for _, one in member.record)
    ranked = sorted(totals.items(), key=lambda pair: -pair[1])
    return Line(f"Studios, by Fame earned: {', '.join(f'{name} {fame:,}' for name, fame in ranked)}.")


def _games(games: list[Played]) -> list[Line]:
    rows = [["Game", "Level", "Mode", "Tier", "Peak viewers"]]
    return columns(
        rows + [[str(one.number), one.title, one.mode, one.tier, audience(one.peak)] for one in games]
    )


def _fate(showing: Showing) -> str:
    if showing.fate == "dead":
        return f"was killed {showing.death}"
    return _FATES[showing.fate] + f" with {showing.gp:,} GP" * bool(showing.gp)


def _skill(campaign: Campaign, key: str) -> str:
    skill = campaign.tables.rules(Skills).skill.get(key)
    return skill.name if skill else key


def _gains(campaign: Campaign, showing: Showing) -> Iterator[str]:
    if (goal := showing.goal) and showing.goal_met:
        yield f"Met the goal from {goal.sponsor}: {offer(goal)}."
    elif goal:
        yield f"Missed the goal from {goal.sponsor}: {goal.text}."
    if showing.lesson:
        yield f"The Avatar gained a level in {_skill(campaign, showing.lesson)}."
    if showing.found:
        yield f"Brought home: {', '.join(item.name for item in showing.found)}."
    if showing.lost:
        yield f"Left behind: {', '.join(showing.lost)}."


def _openings(campaign: Campaign, member: Member, was: Member | None) -> Iterator[str]:
    if member.status == "dead":
        return
    if was and was.sponsor and not member.sponsor:
        yield f"{was.sponsor} has lost patience, and drops {member.name}."
    elif member.sponsor != (was.sponsor if was else ""):
        yield f"{member.sponsor} signs {member.name}."
    tiers = [
        (one.fame, f"a place in the {one.title}") for one in campaign.tables.rules(RatingRules).tier.values()
    ]
    prizes = [(one.fame, one.title) for one in member.milestones(campaign.tables.rules(LeagueRules))]
    if won := [
        title for fame, title in sorted(tiers + prizes) if (was.fame if was else 0) < fame <= member.fame
    ]:
        yield f"Fame has earned {member.name} {listed(won)}."


def _notes(showing: Showing, member: Member, was: Member | None) -> Iterator[str]:
    if showing.sheet.avatar.name != member.sheet.avatar.name:
        yield f"{member.name}'s own Avatar, {member.sheet.avatar.name}, did not play, and gains nothing."
    if was and was.status == "dead" and member.status != "dead":
        yield f"{member.name} had been killed, and now counts as alive."
