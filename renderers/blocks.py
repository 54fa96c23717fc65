"""Plain-text wording for creatures, items, traps and shifts, shared by the key and the table prompt."""

from collections.abc import Sequence

from crawl.content.things import (
    FEET_IN_A_SQUARE,
    TECH_NAMES,
    Attack,
    Creature,
    DamageKind,
    Item,
    Trap,
    Weapon,
)
from crawl.english import capital, counted, listed, one_line
from crawl.gametime import clock
from crawl.level.geometry import STEPS
from crawl.level.model import Cell, Room, Shift
from crawl.level.moment import Moment
from crawl.rules.names import SHORT_STATISTICS
from renderers.terms import SPLINTER, Terms

READ_OUT = "Read out: "  # begins a part of a note that the players are to hear
_TOOLS = {"security": "tools for Security", "first-aid": "tools for First Aid", "light": "a light"}
_BECOMES = {
    "open": "a gap with no door",
    "door": "an unlocked door",
    "locked": "a locked door ({difficulty} from room {way.a}, no key)",
    "secret": "a secret door (hidden on the side of room {way.a})",
    "rubble": "rubble",
    "stairs": "stairs",
}


def extent(cells: Sequence[Cell]) -> str:
    """A floor's size, west to east and then north to south."""
    across, down = (FEET_IN_A_SQUARE * (max(axis) - min(axis) + 1) for axis in zip(*cells, strict=True))
    return f"{across} by {down} feet"


def creature_block(creature: Creature) -> str:
    """Several lines: what to read out, then the numbers, then how to play it."""
    traits = {
        "can talk and barter": creature.sentient,
        "undead": creature.undead,
        "fearless": creature.fearless,
        "flies": creature.flies,
        "sees in the dark": creature.sees_in_dark,
    }
    nature = ", ".join([creature.temper, *(trait for trait, held in traits.items() if held)])
    scores = " ".join(f"{short} {creature.statistics[name]}" for name, short in SHORT_STATISTICS.items())
    skills = ", ".join(f"{name.replace('-', ' ').title()} {level}" for name, level in creature.skills.items())
    each = " each" if creature.count > 1 else ""
    lines = [
        _sentences(creature.called, creature.text),
        _sentences(f"{creature.lp} LP{each}, EF {creature.ef}", scores, skills, nature),
        _sentences(*map(_attack, creature.attacks)),
        creature.tactic and f"Tactic: {creature.tactic}",
        creature.want and f"Wants: {creature.want}",
    ]
    return "\n".join(one_line(line) for line in lines if line)


def item_line(item: Item) -> str:
    facts = [f"{item.gp:,} GP"] if item.gp or item.kind == "treasure" else []
    if item.weapon:
        facts += _weapon_facts(item.weapon)
    if item.armour:
        facts.append(f"{item.armour:+} EF")
    if item.tool:
        facts.append(_TOOLS[item.tool])
    if item.stone:
        facts.append(f"{round(item.stone, 2):g} stone")
    return _sentences(f"{item.name} ({', '.join(facts)})" if facts else item.name, item.text)


def trap_block(trap: Trap, terms: Terms = SPLINTER, tech: int | None = None) -> str:
    """Several lines: its name, its tell, what it does and the way round."""
    spared = "Fliers and gliders pass over it" if trap.pit else "Fliers pass over it" if trap.floor else ""
    words = terms.trap(trap, tech)
    lines = [
        _sentences(f"{trap.name}, {terms.difficulty(trap.difficulty)}"),
        _sentences(f"Tell: {trap.tell}", words.notice),
        _sentences(f"Sprung: {trap.effect}", words.avoid),
        _sentences(f"Way round: {trap.way_round}", words.disarm, spared),
    ]
    return "\n".join(lines)


def shift_line(moment: Moment, shift: Shift, terms: Terms = SPLINTER) -> str:
    return f"{clock(shift.time)} (shift {shift.id}) {shift_effect(moment, shift, terms=terms)}"


def shift_effect(
    moment: Moment, shift: Shift, *, seen_from: int | None = None, terms: Terms = SPLINTER
) -> str:
    """What a shift does to the map, as a sentence. The moment may be any of its level's."""
    if shift.room is not None:
        return _room_effect(moment, shift, shift.room)
    passage = moment.all_passages[shift.passages[0]]
    ends = moment.rooms_touched(shift)
    between = f"to room {passage.beyond(seen_from)}" if seen_from else f"between rooms {listed(ends)}"
    becomes = _BECOMES[shift.becomes or passage.kind].format(
        way=passage, difficulty=terms.difficulty(passage.difficulty or 1)
    )
    effects = {
        "seal": f"The way {between} seals.",
        "open": f"A way opens {between}: {becomes}.",
        "door": f"The way {between} becomes {becomes}.",
        "cave-in": f"The way {between} caves in.",
    }
    return effects[shift.kind]


def crush_test(shift: Shift, terms: Terms = SPLINTER) -> str:
    """What a shift asks of whoever is in its way, if it closes any space."""
    closes = shift.kind in ("seal", "cave-in", "wall", "collapse")
    return terms.crush(shift.difficulty) if closes else ""


def _room_effect(moment: Moment, shift: Shift, number: int) -> str:
    if shift.dressing:
        return f"Room {number} turns {TECH_NAMES[shift.dressing.tech]}: {one_line(shift.dressing.name)}."
    if shift.ground:
        return _wall_effect(moment.all_rooms[number], shift.ground.cells)
    if shift.kind == "collapse":
        return f"Room {number} collapses; survivors and loose things land in room {shift.refuge}."
    neighbours = [f"room {room}" for room in moment.rooms_touched(shift) if room != number]
    return f"Room {number} grows, off {listed(neighbours)}."


def _wall_effect(room: Room, left: Sequence[Cell]) -> str:
    """Sides are measured against the room as it was built, which is how the map shows it."""

    def reach(cells: Sequence[Cell], step: Cell) -> int:
        return max(x * step[0] + y * step[1] for x, y in cells)

    sides = [side for side, step in STEPS.items() if reach(left, step) < reach(room.cells, step)]
    change = f"closes in from the {listed(sides)}," if sides else "opens out"
    return f"Room {room.id} {change} to {extent(left)}."


def _attack(attack: Attack) -> str:
    facts = [counted(attack.dice, "die", "dice"), _damage(attack.damage, attack.kind, lethal=attack.lethal)]
    if attack.yards:
        facts.append(counted(attack.yards, "yard"))
    return f"{attack.name}: {', '.join(facts)}"


def _weapon_facts(weapon: Weapon) -> list[str]:
    facts = {
        f"{weapon.use} {_damage(weapon.damage, weapon.kind, lethal=weapon.lethal)}": True,
        counted(weapon.yards, "yard"): weapon.yards,
        f"{weapon.blast_yards}-yard blast": weapon.blast_yards,
        "two hands": weapon.hands == 2,
        "high-tech": weapon.high_tech,
    }
    return [fact for fact, held in facts.items() if held]


def _damage(dice: str, kind: DamageKind, *, lethal: bool = True) -> str:
    return dice + ("" if kind == "physical" else f" {kind}") + ("" if lethal else " non-lethal")


def _sentences(*parts: str) -> str:
    """Each part as a sentence, whether or not its writer gave it a full stop."""
    written = (capital(part) for part in map(one_line, parts) if part)
    return " ".join(part if part.rstrip("\"'”’")[-1:] in ".!?" else f"{part}." for part in written)
