"""What many games say of a level."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from crawl.bots.intervals import Estimate, mean, pooled_share, quantile, share
from crawl.bots.tally import Fate, Tally
from crawl.level.model import Level, Room
from crawl.level.moment import shifts_between
from crawl.play.modes import MODES
from crawl.play.state import Setup

SAFE_BET = 0.9


class Cause(NamedTuple):
    deaths: int
    share: Estimate  # of the PCs' deaths


class RoomForecast(NamedTuple):
    room: Room
    grows: int  # when it comes to stand, or 0
    collapses: int  # when, or 0
    visited: Estimate  # the share of games in which a PC came in
    deaths: Estimate  # of PCs, in a game
    wounds: float  # LP that PCs lost, in a game
    killer: str  # the commonest: "the ghouls"


class Seats(NamedTuple):
    contested: Estimate  # the share of games in which a Player died for want of one
    usual: Estimate | None  # in those games, the median of the least GP that won a seat
    safe: Estimate | None  # and what would have done in nine of ten


class Forecast(NamedTuple):
    level: Level
    setup: Setup  # of the first game
    runs: int
    survival: Estimate  # the share of PCs who got out
    all_out: Estimate  # the share of games
    none_out: Estimate
    rival_survival: Estimate | None
    by_temperament: dict[str, Estimate]
    by_name: dict[str, Estimate]  # for PCs who are in every game
    deaths: dict[str, Cause]
    haul: Estimate | None  # the GP of a PC who got out, averaged over games
    seats: Seats | None
    time: Estimate  # until the last PC was out or dead
    long_time: Estimate  # which nine games in ten are within
    fights: Estimate  # in a game
    fight_turns: float
    shift_told: Estimate
    decided: Estimate  # the share of games that anyone won
    teams: dict[str, Estimate]  # the share of those that each won
    rooms: list[RoomForecast]
    examples: dict[str, int]  # the numbers of some games worth watching

    @property
    def deadliest(self) -> list[RoomForecast]:
        deadly = (room for room in self.rooms if room.deaths.value)
        return sorted(deadly, key=lambda room: -room.deaths.value)

    @property
    def never_visited(self) -> list[RoomForecast]:
        return [room for room in self.rooms if not room.visited.value]


def forecast_of(level: Level, setup: Setup, games: Sequence[Tally], named: Sequence[str] = ()) -> Forecast:
    """`named` are the PCs who have the same sheet in every game."""
    runs, is_a_quest = len(games), MODES[setup.mode].has_a_way_in
    times = [max(pc.time for pc in game.pcs) for game in games]
    turns = [turns for game in games for turns in game.fights]
    hauls = [[pc.gp for pc in game.pcs if not pc.cause] for game in games if is_a_quest]
    natures = sorted({pc.temperament for game in games for pc in game.pcs})
    won = [game for game in games if any(not fate.cause for fate in game.fates)]
    teams = dict.fromkeys(one.team for one in setup.entrants if MODES[setup.mode].spawns == "in teams")
    has_rivals = any(entrant.rival for entrant in setup.entrants)
    return Forecast(
        level=level,
        setup=setup,
        runs=runs,
        survival=survival(games, lambda fate: fate.pc),
        all_out=share(sum(all(not pc.cause for pc in game.pcs) for game in games), runs),
        none_out=share(sum(all(pc.cause for pc in game.pcs) for game in games), runs),
        rival_survival=survival(games, lambda fate: not fate.pc) if has_rivals else None,
        by_temperament={nature: _survival_by(games, "temperament", nature) for nature in natures},
        by_name={name: _survival_by(games, "name", name) for name in named},
        deaths=causes_of_death(games),
        haul=mean([sum(haul) / len(haul) for haul in hauls if haul]) if any(hauls) else None,
        seats=_seats(games) if is_a_quest else None,
        time=mean(times),
        long_time=quantile(times, SAFE_BET),
        fights=mean([len(game.fights) for game in games]),
        fight_turns=sum(turns) / max(1, len(turns)),
        shift_told=share(sum(game.shift_told for game in games), runs),
        decided=share(len(won), runs),
        teams={
            team: share(sum(game.winning_team == team for game in won), len(won)) for team in teams if team
        },
        rooms=_rooms(level, setup.limit, games),
        examples=_examples(games),
    )


def survival(games: Sequence[Tally], among: Callable[[Fate], bool]) -> Estimate:
    chosen = ([fate for fate in game.fates if among(fate)] for game in games)
    return pooled_share([(sum(not fate.cause for fate in fates), len(fates)) for fates in chosen])


def causes_of_death(games: Sequence[Tally]) -> dict[str, Cause]:
    """Of PCs, the commonest first."""
    causes = [[pc.cause for pc in game.pcs if pc.cause] for game in games]
    return {
        cause: Cause(count, pooled_share([(game.count(cause), len(game)) for game in causes]))
        for cause, count in Counter(cause for game in causes for cause in game).most_common()
    }


def _survival_by(games: Sequence[Tally], field: str, value: str) -> Estimate:
    return survival(games, lambda fate: fate.pc and getattr(fate, field) == value)


def _seats(games: Sequence[Tally]) -> Seats:
    contested = [game for game in games if any(fate.cause == "seat" for fate in game.fates)]
    prices = [min((fate.gp for fate in game.fates if not fate.cause), default=0) for game in contested]
    usual, safe = (quantile(prices, below) if prices else None for below in (0.5, SAFE_BET))
    return Seats(share(len(contested), len(games)), usual, safe)


def _rooms(level: Level, limit: int, games: Sequence[Tally]) -> list[RoomForecast]:
    """Every room that stands at some time in the game."""
    shifts = list(shifts_between(level, 0, limit))[::-1]  # so that the first of each is kept
    grown, fallen = (
        {one.room: one.time for one in shifts if one.kind == kind} for kind in ("grow", "collapse")
    )
    visits = Counter(room for game in games for room in game.visited)
    wounds: Counter[int] = Counter()
    dead: dict[int | None, list[tuple[int, str]]] = {}
    for index, game in enumerate(games):
        wounds.update(game.wounds)
        for pc in game.pcs:
            dead.setdefault(pc.room, []).append((index, pc.killer))

    def of(room: Room) -> RoomForecast:
        each = Counter(index for index, _ in dead.get(room.id, ()))
        killers = Counter(killer for _, killer in dead.get(room.id, ())).most_common(1)
        return RoomForecast(
            room,
            grown.get(room.id, 0),
            fallen.get(room.id, 0),
            share(visits[room.id], len(games)),
            mean([each[index] for index in range(len(games))])
            if each
            else Estimate(0, 0, share(0, len(games)).high),
            wounds[room.id] / len(games),
            killers[0][0] if killers else "",
        )

    return [of(room) for room in level.rooms if not room.later or room.id in grown]


def _examples(games: Sequence[Tally]) -> dict[str, int]:
    ranked = sorted(
        games, key=lambda game: (sum(not pc.cause for pc in game.pcs), sum(pc.gp for pc in game.pcs))
    )
    return {"worst": ranked[0].run, "typical": ranked[len(ranked) // 2].run, "best": ranked[-1].run}
