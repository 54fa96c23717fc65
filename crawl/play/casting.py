"""Who is in the game, and on which side."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.english import counted, slug
from crawl.errors import SplinterError
from crawl.gametime import parse_time, span
from crawl.level.model import Level
from crawl.play.actors import WILD
from crawl.play.billing import Billing
from crawl.play.hosting import guest_names, hosted
from crawl.play.modes import MODES
from crawl.play.modes.base import HARE, HOUNDS
from crawl.play.naming import one_of
from crawl.play.state import Entrant, Setup
from crawl.rules.building import make_sheet
from crawl.rules.guests import Guest
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules
from crawl.rules.sheet import Sheet

USUAL_PARTY = 4
LONGEST_NAME = 40
PARTY = "party"


class Options(NamedTuple):
    """How the GM wants a game set up. None means whatever the level or its mode has."""

    party: Sequence[str] = ()
    sheets: Sequence[Sheet] = ()
    mode: str | None = None
    players: int | None = None
    limit: int | None = None
    teams: int | None = None
    compete: bool = False
    seed: str | None = None
    bots: bool = False
    hare: str | None = None
    temperament: str = ""
    rivals: Sequence[Sheet] = ()  # to take the first of the rivals' places
    billing: Billing | None = None
    guests: Sequence[Guest] = ()
    system: str | None = None  # the guest system of any PCs who are made up


def make_setup(level: Level, tables: Tables, options: Options) -> Setup:
    mode = slug(options.mode or level.mode)
    rules = mode_rules(tables, mode)
    seed = options.seed or level.recipe.seed
    limit = rules.checked_limit(
        level.limit if options.limit is None and mode == level.mode else options.limit
    )
    if options.bots and (options.guests or options.system):
        raise SplinterError(
            "Rivals who walk the map pick fights, and with guests every fight is settled at the table. "
            "Leave out --rivals bots."
        )
    party = guest_names(options.guests, options.sheets, options.party)
    sheets = own_sheets(tables, seed, options._replace(party=party))
    named = len(sheets)
    players = rules.checked_players(max(level.players, named) if options.players is None else options.players)
    if named > players:
        raise SplinterError(f"{named} PCs do not fit in a game of {counted(players, 'Player')}.")
    pcs = named or min(USUAL_PARTY, players)
    # Rivals are drawn before made-up PCs, so that they are the printed packet's whoever plays.
    drawn = [*options.rivals[: players - pcs]]
    drawn += strangers(tables, seed, players - named - len(drawn), [*sheets, *drawn])
    sheets += drawn[players - pcs :] + drawn[: players - pcs]
    names = [
        sheet.player.name if index < named else sheet.player.name.split()[0]
        for index, sheet in enumerate(sheets)
    ]
    if rules.layout == "hunt":
        teams = _pack(names, pcs, options)
    else:
        teams = _teams(level, tables, mode, players, options)
    _check_host(level, tables, mode, limit, len(set(teams)) if MODES[mode].spawns == "in teams" else players)
    entrants = tuple(
        Entrant(name, sheet, index >= pcs, team, options.temperament * (index < pcs))
        for index, (name, sheet, team) in enumerate(zip(names, sheets, teams, strict=True))
    )
    own = len(options.sheets)
    visiting = hosted(tables, seed, entrants[own:pcs], options.guests, options.system)
    entrants = (*entrants[:own], *visiting, *entrants[pcs:])
    compete = options.compete or MODES[mode].spawns == "alone"
    return Setup(
        mode=mode,
        seed=seed,
        limit=limit,
        entrants=entrants,
        bots=options.bots,
        compete=compete,
        billing=options.billing,
    )


def own_sheets(tables: Tables, seed: str, options: Options) -> list[Sheet]:
    """A name with a sheet of its own uses it, and any other gets one made up."""
    own = [
        replace(sheet, player=replace(sheet.player, name=_checked(sheet.player.name)))
        for sheet in options.sheets
    ]
    called = {word.casefold() for sheet in own for word in (sheet.player.name, sheet.player.name.split()[0])}
    typed = [name for name in map(_checked, options.party) if name.casefold() not in called]
    sheets = own
    for name in typed:
        # A party that is made up for the GM is more fun with no two Avatars alike.
        tries = (
            make_sheet(tables, f"{seed}/pc/{name}/{attempt}", name=name) for attempt in range(USUAL_PARTY * 3)
        )
        used = {word for sheet in sheets for word in (sheet.avatar.name, sheet.avatar.bloodline)}
        sheets.append(min(tries, key=lambda sheet: len(used & {sheet.avatar.name, sheet.avatar.bloodline})))
    folded = [sheet.player.name.casefold() for sheet in sheets]
    if twins := {sheet.player.name for sheet in sheets if folded.count(sheet.player.name.casefold()) > 1}:
        raise SplinterError(f"Two PCs are called {min(twins)}. Give each a name of their own.")
    return sheets


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or "," in name or not name.isprintable():
        raise SplinterError(
            f"{name!r} will not do as a name. Use 1 to {LONGEST_NAME} characters, with no comma."
        )
    if name.casefold() in (PARTY, WILD, "rival"):
        raise SplinterError(f"{name!r} means something else at the table. Choose another name.")
    return name


def strangers(tables: Tables, seed: str, wanted: int, others: Sequence[Sheet] = ()) -> list[Sheet]:
    """Made-up Players, each with a first name of their own, so that it is enough to type."""
    taken = {sheet.player.name.split()[0].casefold() for sheet in others}
    sheets: list[Sheet] = []
    for attempt in count():
        if len(sheets) == wanted:
            break
        sheet = make_sheet(tables, f"{seed}/stranger/{attempt}")
        if attempt > 10 * wanted + len(others):  # a GM's own list of names may be short
            sheet = replace(sheet, player=replace(sheet.player, name=f"Player{attempt}"))
        if (first := sheet.player.name.split()[0].casefold()) not in taken:
            taken.add(first)
            sheets.append(sheet)
    return sheets


def _teams(level: Level, tables: Tables, mode: str, players: int, options: Options) -> list[str | None]:
    """Teams are filled in order, so that PCs stay together."""
    rules, colours = mode_rules(tables, mode), tables.rules(RivalRules).teams
    if options.hare:
        raise SplinterError("Only Predator and Prey has a Hare.")
    teams = len(level.spawns) if options.teams is None and rules.team_range else options.teams
    if teams is None:
        return [None] * players
    if not rules.team_range and not MODES[mode].has_a_way_in:
        raise SplinterError(f"{rules.title} is not played in teams.")
    fewest, most = rules.team_range or (2, players)
    most = min(most, players, len(colours))
    if options.teams is None:
        teams = max(fewest, min(teams, most))
    if not fewest <= teams <= most:
        raise SplinterError(
            f"{rules.title} for {players} takes at least {fewest} teams and at most {most}, not {teams}."
        )
    return [colours[index * teams // players] for index in range(players)]


def _pack(names: list[str], pcs: int, options: Options) -> list[str | None]:
    """Unless the GM says, a lone PC is the Hare, and several are Hounds."""
    if options.teams is not None:
        raise SplinterError("The teams of Predator and Prey are the Hare and the Hounds. Use --hare NAME.")
    hare = names[0 if pcs == 1 else -1]
    if options.hare:
        choices = names[:pcs] + ["rival"] * (pcs < len(names))
        hare = one_of(options.hare, choices, str, "--hare knows no PC called")
        hare = hare if hare in names else names[-1]
    return [HARE if name == hare else HOUNDS for name in names]


def _check_host(level: Level, tables: Tables, mode: str, limit: int, sides: int) -> None:
    made_for, wanted = mode_rules(tables, level.mode), mode_rules(tables, mode)
    remedy = f"Make one with: splinter generate --mode {mode}"
    if made_for.layout != wanted.layout or (wanted.closes_after and not made_for.closes_after):
        raise SplinterError(
            f"This level was laid out for {made_for.title}, and cannot host {wanted.title}. {remedy}"
        )
    if made_for.closes_after and not wanted.closes_after and limit > parse_time(made_for.closes_after):
        raise SplinterError(
            f"This arena starts to close after {made_for.closes_after}, before {span(limit)} is up. {remedy}"
        )
    more = f"--players {sides}" if MODES[mode].spawns == "alone" else f"--teams {sides}"
    if MODES[mode].spawns != "together" and sides > len(level.spawns):
        raise SplinterError(
            f"This arena has {len(level.spawns)} spawns, and {sides} are needed. {remedy} {more}"
        )
