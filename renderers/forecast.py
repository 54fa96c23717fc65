"""A forecast in plain words for the GM, and as data for scripts."""

from collections.abc import Callable, Iterator
from typing import Any

from crawl.bots.forecast import Forecast, RoomForecast
from crawl.bots.intervals import Estimate
from crawl.english import capital, counted, listed, one_line
from crawl.gametime import MINUTE, clock, span
from crawl.play.modes import MODES
from renderers.table.lines import GAP, Line

MOST_ROOMS = 5  # in the list of the deadliest
MOST_NUMBERS = 24  # in a list of rooms
SELDOM = 0.25
CAUSES = {
    "creature": "Creatures",
    "trap": "Traps",
    "shift": "Moving walls",
    "player": "Other Players",
    "clock": "The clock",
    "seat": "No seat at the port",
}
# By the least share of PCs who get out.
VERDICTS = (
    (0.9, "This is a gentle level"),
    (0.75, "This is a forgiving level"),
    (0.5, "This level is a fair test"),
    (0.35, "This is a hard level"),
    (0.15, "This is a cruel level"),
    (0.0, "This level is a slaughter"),
)


def forecast_lines(forecast: Forecast, mode_title: str) -> Iterator[Line]:
    yield Line(f"Forecast for {one_line(forecast.level.title)}", "heading")
    yield Line(_cast(forecast, mode_title))
    for title, lines in (
        ("Who gets out", _survival(forecast)),
        ("What kills the PCs", _causes(forecast)),
        ("Treasure and seats", _seats(forecast)),
        ("Time and pace", _pace(forecast)),
        ("Rooms", _rooms(forecast)),
    ):
        if section := list(lines):
            yield from (GAP, Line(title, "heading"), *section)


def forecast_json(forecast: Forecast) -> dict[str, Any]:
    seats = forecast.seats
    return {
        "runs": forecast.runs,
        "mode": forecast.setup.mode,
        "limit": forecast.setup.limit,
        "survival": forecast.survival.value,
        "survival_interval": [forecast.survival.low, forecast.survival.high],
        "deaths": {name: cause.deaths for name, cause in forecast.deaths.items()},
        "death_shares": {name: _data(cause.share) for name, cause in forecast.deaths.items()},
        "all_out": _data(forecast.all_out),
        "none_out": _data(forecast.none_out),
        "rival_survival": _data(forecast.rival_survival),
        "survival_by_temperament": {name: _data(one) for name, one in forecast.by_temperament.items()},
        "survival_by_name": {name: _data(one) for name, one in forecast.by_name.items()},
        "decided": _data(forecast.decided),
        "team_wins": {team: _data(wins) for team, wins in forecast.teams.items()},
        "haul_gp": _data(forecast.haul),
        "seats_contested": _data(seats.contested if seats else None),
        "seat_gp": _data(seats.usual if seats else None),
        "safe_seat_gp": _data(seats.safe if seats else None),
        "time": _data(forecast.time),
        "long_time": _data(forecast.long_time),
        "fights": _data(forecast.fights),
        "fight_turns": forecast.fight_turns,
        "shift_told": _data(forecast.shift_told),
        "deadliest_rooms": [room.room.id for room in forecast.deadliest],
        "never_visited": [room.room.id for room in forecast.never_visited],
        "rooms": [
            {
                "id": room.room.id,
                "grows": room.grows or None,
                "collapses": room.collapses or None,
                "visited": _data(room.visited),
                "deaths": _data(room.deaths),
                "lp_lost": room.wounds,
                "killer": room.killer or None,
            }
            for room in forecast.rooms
        ],
        "examples": forecast.examples,
    }


def percent(share: float) -> str:
    """Never rounded to none or all, which would promise too much."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def standing(room: RoomForecast) -> str:
    """When a room is there, if not throughout: "from 2:30", "until 0:40"."""
    ends = (("from", room.grows), ("until", room.collapses))
    return " ".join(f"{word} {clock(time)}" for word, time in ends if time)


def _data(estimate: Estimate | None) -> dict[str, float] | None:
    return None if estimate is None else estimate._asdict()


def _share(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} ({estimate.low * 100:.0f}–{estimate.high:.0%})"


def _figure(estimate: Estimate, form: Callable[[float], str], unit: str = "") -> str:
    return f"{form(estimate.value)}{unit} ({form(estimate.low)}–{form(estimate.high)})"


def _gp(estimate: Estimate) -> str:
    return _figure(estimate, lambda gp: f"{round(gp, -1):,.0f}", " GP")


def _time(estimate: Estimate) -> str:
    return _figure(estimate, lambda time: span(round(time / MINUTE) * MINUTE))


def _row(label: str, text: str) -> Line:
    return Line(f"  {one_line(label):<22} {text}", "fixed")


def _cast(forecast: Forecast, mode_title: str) -> str:
    setup = forecast.setup
    rivals = sum(entrant.rival for entrant in setup.entrants)
    pcs = len(setup.entrants) - rivals
    party = counted(pcs, "PC") if forecast.by_name else f"{counted(pcs, 'made-up PC')}, new each game"
    others = f", against {counted(rivals, 'rival')} {'on the map' if setup.bots else 'by d100'}" * bool(
        rivals
    )
    return (
        f"Bots played {counted(forecast.runs, 'game')} of {mode_title} as {party}{others}. "
        "Brackets are 95% confidence intervals, which more --runs would narrow."
    )


def _survival(forecast: Forecast) -> Iterator[Line]:
    setup, out = forecast.setup, f"{_share(forecast.survival)} of PCs get out."
    if MODES[setup.mode].at_war:
        yield Line(f"{capital(out)} The game has a winner {_share(forecast.decided)} of the time.")
    else:
        verdict = next(words for least, words in VERDICTS if round(forecast.survival.value, 2) >= least)
        yield Line(f"{verdict}: {out}")
    if sum(not entrant.rival for entrant in setup.entrants) > 1 and MODES[setup.mode].spawns != "alone":
        yield Line(
            f"All of them do in {_share(forecast.all_out)} of games, and none in {_share(forecast.none_out)}."
        )
    for name, estimate in forecast.by_name.items():
        yield _row(name, _share(estimate))
    for nature, estimate in forecast.by_temperament.items():
        yield _row(f"{capital(nature)} PCs", _share(estimate))
    if forecast.rival_survival:
        yield _row("Rivals", _share(forecast.rival_survival))
    for team, wins in forecast.teams.items():
        yield _row(f"Won by {team}", f"{_share(wins)} of decided games")


def _causes(forecast: Forecast) -> Iterator[Line]:
    for name, cause in forecast.deaths.items():
        lost_flag = name == "seat" and not forecast.seats
        label = "The enemy's port" if lost_flag else CAUSES.get(name, capital(name))
        yield _row(label, f"{_share(cause.share):<18} {'#' * round(cause.share.value * 30)}".rstrip())


def _seats(forecast: Forecast) -> Iterator[Line]:
    if forecast.haul:
        yield Line(f"A PC who gets out carries {_gp(forecast.haul)} on average.")
    if seats := forecast.seats:
        yield Line(
            f"Seats are contested in {_share(seats.contested)} of games. In the rest, getting back is enough."
        )
        if seats.usual and seats.safe:
            yield Line(
                f"When they are, the last seat usually goes for {_gp(seats.usual)}, "
                f"and {_gp(seats.safe)} would take it nine times in ten."
            )


def _pace(forecast: Forecast) -> Iterator[Line]:
    yield Line(
        f"The PCs use {_time(forecast.time)} of their {span(forecast.setup.limit)} on average, "
        f"and are done within {_time(forecast.long_time)} in nine games of ten."
    )
    if forecast.fights.value:
        fights = _figure(forecast.fights, "{:.1f}".format, " fights")
        yield Line(f"Expect {fights}, of {forecast.fight_turns:.1f} turns each.")
    has_port = any(room.room.port for room in forecast.rooms)
    effect = "hurts a PC or changes the way home" if has_port else "hurts a PC"
    yield Line(f"A shift {effect} in {_share(forecast.shift_told)} of games.")


def _rooms(forecast: Forecast) -> Iterator[Line]:
    if deadliest := forecast.deadliest[:MOST_ROOMS]:
        yield Line("The deadliest, by PCs killed in 100 games:")
        yield from map(_deadly_room, deadliest)
    else:
        yield Line("No room killed a PC.")
    never = forecast.never_visited
    yield Line(f"Never visited: {_numbers(never)}." if never else "Every room was visited at least once.")
    if seldom := [room for room in forecast.rooms if 0 < room.visited.value < SELDOM]:
        yield Line(f"Seen in under a quarter of games, so least worth preparing: {_numbers(seldom)}.")


def _deadly_room(room: RoomForecast) -> Line:
    deaths = _figure(room.deaths, lambda each: f"{each * 100:.{room.deaths.value < 0.03:d}f}")
    return Line(
        f"  Room {room.room.id}, {one_line(room.room.name)}: {deaths}, chiefly to {one_line(room.killer)}. "
        f"Entered in {percent(room.visited.value)} of games."
    )


def _numbers(rooms: list[RoomForecast]) -> str:
    named = [f"{one.room.id}" + f" (standing {standing(one)})" * bool(standing(one)) for one in rooms]
    more = [f"{len(rooms) - MOST_NUMBERS:,} more"] * (len(rooms) > MOST_NUMBERS)
    return f"room{'s' * (len(rooms) > 1)} {listed([*named[:MOST_NUMBERS], *more])}"
