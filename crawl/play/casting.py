"""Who is in the game, and porting them in."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.english import counted, slug
from crawl.errors import SplinterError
from crawl.gametime import parse_time, span
from crawl.level.model import Level, Room
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import discover
from crawl.play.events.people import ControlTaken, Joined, OrderRolled
from crawl.play.events.places import Moved
from crawl.play.modes import MODES, mode_of
from crawl.play.referee import Referee
from crawl.play.shifting import sense_tells
from crawl.play.state import Entrant, Setup
from crawl.rules.building import make_sheet
from crawl.rules.modes import mode_rules
from crawl.rules.profile import avatar_profile
from crawl.rules.rivals import RivalRules
from crawl.rules.sheet import Sheet
from crawl.rules.tests import control_pools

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


def make_setup(level: Level, tables: Tables, options: Options) -> Setup:
    mode = slug(options.mode or level.mode)
    rules = mode_rules(tables, mode)
    seed = options.seed or level.recipe.seed
    limit = rules.checked_limit(
        level.limit if options.limit is None and mode == level.mode else options.limit
    )
    sheets = _party(tables, seed, options, options.players or level.players)
    players = rules.checked_players(
        max(level.players, len(sheets)) if options.players is None else options.players
    )
    if len(sheets) > players:
        raise SplinterError(f"{len(sheets)} PCs do not fit in a game of {counted(players, 'Player')}.")
    _check_host(level, tables, mode, limit, players)
    pcs = len(sheets)
    named = pcs if options.party or options.sheets else 0
    sheets += _strangers(tables, f"{seed}/rival", players - pcs, sheets)
    teams = _teams(tables, mode, players, options.teams)
    entrants = tuple(
        Entrant(_called(sheet, made_up=index >= named), sheet, index >= pcs, teams[index])
        for index, sheet in enumerate(sheets)
    )
    return Setup(
        mode=mode,
        seed=seed,
        limit=limit,
        entrants=entrants,
        compete=options.compete or MODES[mode].free_for_all,
    )


def port_in(referee: Referee) -> None:
    """The first command of every game."""
    state = referee.state
    for entrant in state.setup.entrants:
        referee.emit(Joined(_player(referee, entrant)))
    pcs = state.pcs()
    for pc in pcs:
        will, conviction = control_pools(referee.bodies.profile(pc))
        avatar = referee.test(pc, "the Avatar's Conviction, for control", conviction, None).successes
        player = referee.test(pc, "the Player's Will, for control", will, None).successes
        referee.emit(ControlTaken(pc.name, "player" if player >= avatar else "avatar"))
    if len({pc.side for pc in pcs}) > 1:
        rolls = {pc.name: referee.throw(referee.bodies.profile(pc).reaction, "Reaction", pc) for pc in pcs}
        referee.emit(OrderRolled(dict(sorted(rolls.items(), key=lambda pair: -pair[1].total))))
    spawns = [state.moment.rooms[room] for room in state.level.spawns]
    if mode_of(state).free_for_all:
        for pc, spawn in zip(pcs, referee.dice("spawns").shuffled(spawns), strict=False):
            _spawn(referee, [pc], spawn)
    else:
        _spawn(referee, pcs, spawns[0])
    sense_tells(referee)


def _spawn(referee: Referee, pcs: list[Actor], room: Room) -> None:
    referee.emit(Moved(names(pcs), room.id, room.name, room.spawn or room.label_at, "spawn", first=True))
    discover(referee, pcs[0])


def _player(referee: Referee, entrant: Entrant) -> Actor:
    state, sheet = referee.state, entrant.sheet
    name, profile = entrant.name, avatar_profile(referee.tables, sheet, "man")
    gear = sheet.avatar.gear if mode_rules(referee.tables, state.setup.mode).equipped else ()
    return Actor(
        name=name,
        role="rival" if entrant.rival else "pc",
        side=entrant.team or (name if entrant.rival or state.setup.compete else PARTY),
        team=entrant.team,
        tracked=entrant.rival,
        sheet=sheet,
        order=len(state.players),
        lp=profile.lp,
        lp_max=profile.lp,
        tp=profile.tp,
        tp_max=profile.tp,
        items=tuple(
            replace(item, id=number) for number, item in enumerate(gear, state.progress.last_item + 1)
        ),
        mood="hostile" if mode_of(state).free_for_all else "indifferent",
    )


def _party(tables: Tables, seed: str, options: Options, players: int) -> list[Sheet]:
    """A name with a sheet of its own uses it, and any other gets one made up."""
    own = [
        replace(sheet, player=replace(sheet.player, name=_checked(sheet.player.name)))
        for sheet in options.sheets
    ]
    called = {word.casefold() for sheet in own for word in (sheet.player.name, sheet.player.name.split()[0])}
    typed = [name for name in map(_checked, options.party) if name.casefold() not in called]
    sheets = own + [make_sheet(tables, f"{seed}/pc/{name}", name=name) for name in typed]
    folded = [sheet.player.name.casefold() for sheet in sheets]
    if twins := {sheet.player.name for sheet in sheets if folded.count(sheet.player.name.casefold()) > 1}:
        raise SplinterError(f"Two PCs are called {min(twins)}. Give each a name of their own.")
    return sheets or _strangers(tables, f"{seed}/pc", min(USUAL_PARTY, players), [])


def _called(sheet: Sheet, *, made_up: bool) -> str:
    return sheet.player.name.split()[0] if made_up else sheet.player.name


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or "," in name or not name.isprintable():
        raise SplinterError(
            f"{name!r} will not do as a name. Use 1 to {LONGEST_NAME} characters, with no comma."
        )
    if name.casefold() in (PARTY, WILD):
        raise SplinterError(f"{name!r} is the name of a side. Choose another for the PC.")
    return name


def _strangers(tables: Tables, seed: str, wanted: int, others: list[Sheet]) -> list[Sheet]:
    """Made-up Players, each with a first name of their own, so that it is enough to type."""
    taken = {sheet.player.name.split()[0].casefold() for sheet in others}
    sheets: list[Sheet] = []
    for attempt in count():
        if len(sheets) == wanted:
            break
        sheet = make_sheet(tables, f"{seed}/{attempt}")
        if attempt > 10 * wanted + len(others):  # a GM's own list of names may be short
            sheet = replace(sheet, player=replace(sheet.player, name=f"Player{attempt}"))
        if (first := sheet.player.name.split()[0].casefold()) not in taken:
            taken.add(first)
            sheets.append(sheet)
    return sheets


def _teams(tables: Tables, mode: str, players: int, teams: int | None) -> list[str | None]:
    """Teams are filled in order, so that PCs stay together."""
    if teams is None:
        return [None] * players
    colours = tables.rules(RivalRules).teams
    if not MODES[mode].has_a_way_in:
        raise SplinterError("Only a Dungeon Quest can be played in teams.")
    if not 2 <= teams <= min(players, len(colours)):
        raise SplinterError(
            f"{counted(players, 'Player')} make from 2 to {min(players, len(colours))} teams, not {teams}."
        )
    return [colours[index * teams // players] for index in range(players)]


def _check_host(level: Level, tables: Tables, mode: str, limit: int, players: int) -> None:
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
    if MODES[mode].free_for_all and players > len(level.spawns):
        raise SplinterError(f"This arena has only {len(level.spawns)} spawns. {remedy} --players {players}")
