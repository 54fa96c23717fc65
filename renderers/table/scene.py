"""What is in front of the party: a room, its ways out, whoever is there, and the fight."""

from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from crawl.english import capital, counted, initials, listed
from crawl.level.model import Passage, Room
from crawl.play.actors import WILD, Actor
from crawl.play.bodies import Bodies
from crawl.play.combat.attacks import squares_left, strike_sets
from crawl.play.guests import AT_THE_TABLE
from crawl.play.powers.allowing import CORPSES, open_uses
from crawl.play.referee import Referee
from crawl.play.routes import has_key
from crawl.play.squares import corner, square_name
from crawl.play.state import Fight, State
from crawl.play.turns import fighters, whose_go
from crawl.play.views import played_room
from crawl.rules.harmonics.book import Harmonics
from crawl.rules.harmonics.powers import Power
from crawl.rules.names import STATISTIC_NAMES, STATISTICS
from crawl.rules.skills import Skills
from crawl.rules.strikes import Strike, squares
from renderers.blocks import READ_OUT, item_line
from renderers.notes import RoomNotes
from renderers.table.guests import guest_screen
from renderers.table.lines import Line, columns
from renderers.table.scores import life, states
from renderers.terms import SPLINTER, Terms


def room_screen(state: State, number: int, terms: Terms = SPLINTER) -> Iterator[Line]:
    """The key's entry for a room, as play has left it. Its exits are listed apart, after every command."""
    room = replace(played_room(state, state.moment.rooms[number]), spawn=None)
    notes = RoomNotes(state.moment, state.shifts_between(state.time, state.setup.limit), terms)
    yield Line(notes.title(room), "heading")
    yield Line(notes.setting(room), "dice")
    yield Line(room.description, "read")
    for note in notes.notes(room):
        if note.label != "Exits" and not note.label.startswith("From "):
            first, *rest = note.text.split("\n")
            if note.label in ("Creature", "Creatures"):
                first, rest = "", [READ_OUT + first, *rest]
            yield Line(f"{note.label}: {first}".rstrip())
            for line in rest:
                yield (
                    Line(line.removeprefix(READ_OUT), "read")
                    if line.startswith(READ_OUT)
                    else Line(f"  {line}")
                )
    if dead := [actor.name for actor in state.occupants.get(number, ()) if actor.status == "dead"]:
        yield Line(f"Dead: {listed(dead)}.")


def exits_line(state: State, group: list[Actor], terms: Terms = SPLINTER) -> Line:
    room = state.room_of(group[0]).id
    ways = (
        _exit(state, group, way, room, terms)
        for way in sorted(state.exits(room), key=lambda way: way.beyond(room))
    )
    return Line(f"Exits: {'; '.join(ways) or 'none'}.")


def company_lines(state: State, group: list[Actor]) -> Iterator[Line]:
    """Who else is here, and what the GM might do about it."""
    others = [actor for actor in state.present(group[0].room) if actor.side != group[0].side]
    if not others:
        return
    alike: dict[tuple[str, str], list[Actor]] = {}
    for actor in others:
        facts = ", ".join([f"{life(actor)} LP", bearing(group[0], actor), *states(actor)])
        alike.setdefault((actor.creature.plural if actor.creature else actor.name, facts), []).append(actor)
    here = "; ".join(
        f"{f'{len(band)} {plural}' if band[1:] else band[0].name} ({facts})"
        for (plural, facts), band in alike.items()
    )
    hostile = any(group[0].is_foe(actor) and actor.able for actor in others)
    yield Line(f"Here: {here}.", "alarm" if hostile else "plain")
    if hostile and state.setup.has_guests:
        yield Line(AT_THE_TABLE, "dice")
    elif hostile:
        yield Line(
            "`fight` plays it turn by turn, `fight auto` all at once; or settle it yourself: `hurt`, `kill`.",
            "dice",
        )


def fight_screen(state: State, bodies: Bodies, fight: Fight) -> Iterator[Line]:
    room, up = state.moment.rooms[fight.room], whose_go(state, fight)
    in_it = fighters(state, fight)
    marks = dict(zip(fight.reactions, initials(fight.reactions), strict=True))
    rows = [
        [
            ">" * (actor is up),
            marks[actor.name],
            actor.name,
            square_name(room, actor.square),
            f"{life(actor)} LP",
            f"{actor.tp}/{actor.tp_max} TP" * bool(actor.sheet),
            f"EF {bodies.ef(actor)}",
            ", ".join([bodies.profile(actor).shape_name] * (actor.shape != "man") + states(actor)),
        ]
        for actor in in_it
    ]
    yield Line(f"Fight in room {room.id}, turn {fight.turn}", "heading")
    yield from _grid(state, room, {actor.square: marks[actor.name] for actor in in_it})
    yield from columns(rows)
    if up:
        yield from _go_lines(state, bodies, fight, up)


def _go_lines(state: State, bodies: Bodies, fight: Fight, up: Actor) -> Iterator[Line]:
    left = squares_left(Referee(state, bodies, unattended=True), fight, up)
    yield Line(f"{up.name}'s go, with {counted(left, 'square')} of move. {_attacks(bodies, up)}")
    yield from _powers_line(state, bodies, up)
    if any(
        one.user == up.name and "user-acts" in one.endings
        for foe in state.present(up.room)
        for one in foe.conditions
    ):
        yield Line("`end` holds the stare. Anything else breaks it.", "dice")
    elif not any(foe.able for foe in state.foes(up)):
        yield Line("Every foe is helpless: `attack` kills one, and `fight end` spares them.", "dice")


def _attacks(bodies: Bodies, actor: Actor) -> str:
    """Weapons with the same numbers share them."""
    alike: dict[str, list[str]] = {}
    flurries = []
    for strikes in strike_sets(bodies, actor):
        if len(strikes) == 1:
            alike.setdefault(strike_numbers(strikes[0]), []).append(capital(strikes[0].name))
        else:
            flurries.append(" + ".join(f"{capital(one.name)} {strike_numbers(one)}" for one in strikes))
    singles = [f"{listed(dict.fromkeys(names), 'or')} {numbers}" for numbers, names in alike.items()]
    return f"Attacks: {'; '.join(dict.fromkeys(singles + flurries)) or 'none'}."


def _powers_line(state: State, bodies: Bodies, actor: Actor) -> Iterator[Line]:
    """What can be used now, and then the rest."""
    ready: dict[str, list[Power]] = {}
    for use in open_uses(Referee(state, bodies, unattended=True), actor):
        ready.setdefault(use.source.power, []).append(use.power)
    if ready:
        yield Line(f"Can `use` now: {'; '.join(power_cost(*levels) for levels in ready.values())}.")
    if waiting := [power for source, power in bodies.powers(actor).items() if source.power not in ready]:
        why = (power_cost(power) + _when(state, bodies, actor, power) for power in waiting)
        yield Line(f"Not now: {'; '.join(why)}.", "dice")


def power_cost(*levels: Power) -> str:
    power, costs = levels[0], dict.fromkeys(str(pick(one.tp for one in levels)) for pick in (min, max))
    return f"{power.name} {' to '.join(costs)} TP" + (f" and {power.lp} LP" if power.lp else "")


def _when(state: State, bodies: Bodies, actor: Actor, power: Power) -> str:
    if actor.shape not in power.shapes:
        return f" (in {listed((bodies.profile(actor, shape).shape_name for shape in power.shapes), 'or')})"
    reasons = {
        "when hit": power.action == "reaction",
        "too few TP": actor.tp < power.tp,
        "not in a fight": state.fight_of(actor) and not power.in_combat,
        "needs a corpse": power.target in CORPSES,
    }
    return next((f" ({reason})" for reason, holds in reasons.items() if holds), "")


def actor_screen(state: State, bodies: Bodies, actor: Actor) -> Iterator[Line]:
    if actor.guest:
        yield from guest_screen(bodies, actor, states(actor))
        return
    profile = bodies.profile(actor)
    title = actor.name
    if sheet := actor.sheet:
        bloodline = sheet.avatar.bloodline.title()
        title = f"{sheet.player.name} as {sheet.avatar.name} the {bloodline}, in {profile.shape_name}"
    yield Line(title, "heading")
    values = [f"{life(actor)} LP", f"{actor.tp}/{actor.tp_max} TP" * bool(sheet), f"EF {bodies.ef(actor)}"]
    values += [f"Reaction {profile.reaction}", f"Gnosis {profile.gnosis}" * bool(sheet), *states(actor)]
    yield Line(", ".join(filter(None, values)) + ".")
    yield Line(
        " ".join(f"{STATISTIC_NAMES[name].aliases[0]} {profile.statistics[name]}" for name in STATISTICS)
    )
    known = {**bodies.tables.rules(Skills).skill, **bodies.tables.rules(Harmonics).harmonic}
    for label, levels in (("Skills", profile.skills), ("Harmonics", profile.harmonics)):
        if levels:
            named = (f"{known[key].name if key in known else key} {level}" for key, level in levels.items())
            yield Line(f"{label}: {', '.join(named)}.")
    yield Line(_attacks(bodies, actor))
    yield from _powers_line(state, bodies, actor)
    yield Line(f"Carries {actor.load:g} of {profile.capacity} stone, worth {actor.gp:,} GP.")
    yield from (Line(f"  {item_line(item)}") for item in actor.items)


def exit_facts(
    state: State, group: list[Actor], way: Passage, room: int, terms: Terms = SPLINTER
) -> list[str]:
    """What the way is called, and then whatever bars it."""
    built = state.moment.passages[way.id]
    if way.kind == "door" and (built.kind == "locked" or state.moment.is_unlocked(built)):
        return [state.moment.door_name(built), "unlocked"]
    facts = [state.moment.door_name(way)]
    if way.kind == "locked":
        key = "they have the key" if has_key(group, way) else way.key_room and f"key from room {way.key_room}"
        facts += (
            [f"locked, {terms.difficulty(way.difficulty)}", key or "no key"]
            if way.a == room
            else ["opens from this side"]
        )
    elif way.kind == "rubble":
        facts.append("must be dug")
    elif way not in state.visible_exits(group[0].side, room):
        facts.append("SECRET, not found")
    return facts


def _exit(state: State, group: list[Actor], way: Passage, room: int, terms: Terms) -> str:
    beyond, facts = way.beyond(room), exit_facts(state, group, way, room, terms)
    new = "" if beyond in state.sides[group[0].side].rooms else ", new"
    return f"{beyond} {state.moment.heading(way, room)}{new} ({', '.join(facts)})"


def bearing(pc: Actor, other: Actor) -> str:
    if pc.is_foe(other):
        return "hostile"
    return (
        other.mood
        if other.side == WILD
        else f"{other.role if other.role == 'rival' else 'PC'}, {other.gp:,} GP"
    )


def strike_numbers(strike: Strike) -> str:
    reach = f", {counted(squares(strike.yards), 'square')}" if squares(strike.yards) > 1 else ""
    reach += f", blast {squares(strike.blast_yards)}" * bool(strike.blast_yards)
    bruising = " non-lethal" * (not strike.lethal) + f" {strike.kind}" * (strike.kind != "physical")
    return f"{strike.pool}, {strike.damage}{bruising}{reach}"


def _grid(state: State, room: Room, marks: dict[tuple[int, int], str]) -> Iterator[Line]:
    """Dots are floor, + is a way out, and letters are the fighters."""
    west, north = corner(room)
    across, down = (
        range(start, max(cell[axis] for cell in room.cells) + 1) for axis, start in enumerate((west, north))
    )
    cells = (
        dict.fromkeys(room.cells, ".") | {way.end_in(room.id): "+" for way in state.exits(room.id)} | marks
    )
    yield Line("    " + "".join(ascii_uppercase[(x - west) % 26].rjust(3) for x in across), "fixed")
    for y in down:
        yield Line(
            f"{y - north + 1:4}" + "".join(cells.get((x, y), "").rjust(3) for x in across).rstrip(), "fixed"
        )
