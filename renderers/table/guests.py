"""Guests from other games, at the table prompt."""

from collections.abc import Iterator

from crawl.play.actors import Actor
from crawl.play.bodies import Bodies
from crawl.play.state import State
from renderers.blocks import item_line
from renderers.table.lines import Line, columns
from renderers.terms import Terms, terms_for


def table_terms(state: State, bodies: Bodies) -> Terms:
    """Those of the PCs' one system. A mixed party reads Splinter's, which each of them converts."""
    systems = {one.guest.system if one.guest else None for one in state.setup.entrants if not one.rival}
    return terms_for(bodies.tables, systems.pop() if len(systems) == 1 else None)


def guest_rows(bodies: Bodies, guests: list[tuple[Actor, list[str]]]) -> list[Line]:
    """Each guest comes with the notes on their state."""
    rows = [["Guest", "System", "Has left", "Stone", "GP", "Room", ""]]
    for pc, notes in guests:
        profile = bodies.profile(pc)
        values = [pc.name, profile.shape_name, _left(bodies, pc), f"{pc.load:g}/{profile.capacity}"]
        rows.append([*values, f"{pc.gp:,}", str(pc.room), ", ".join(notes)])
    return columns(rows) if guests else []


def guest_screen(bodies: Bodies, actor: Actor, notes: list[str]) -> Iterator[Line]:
    from renderers.guest_sheet import sheet_notes  # only a game with guests needs it

    visitor = bodies.visitor(actor)
    yield Line(f"{actor.name}, a {visitor.system.title} character", "heading")
    yield Line(f"Has left: {', '.join([_left(bodies, actor), *notes])}.")
    yield from (Line(f"{label}: {text}.") for label, text in sheet_notes(visitor.system, visitor.sheet))
    yield Line(f"Carries {actor.load:g} of {bodies.profile(actor).capacity} stone, worth {actor.gp:,} GP.")
    yield from (Line(f"  {item_line(item)}") for item in actor.items)


def _left(bodies: Bodies, actor: Actor) -> str:
    visitor = bodies.visitor(actor)
    name, whole = visitor.system.rules.reserve, visitor.system.reserve(visitor.sheet)
    return f"{actor.lp}/{actor.lp_max} {actor.life_name}" + f", {whole - actor.spent}/{whole} {name}" * bool(
        name
    )
