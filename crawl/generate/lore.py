"""The last pass: a legend, sects, set pieces, clues, bleeds and wanderers, all true of the finished level."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crawl.content.lore import SetPieceEntry
from crawl.content.tables import Tables
from crawl.content.things import Creature, Item
from crawl.generate.clues import leave_clues
from crawl.generate.legend import tell_legend
from crawl.generate.sects import find_sects, sect_signs
from crawl.generate.survey import Survey, where_is
from crawl.generate.teller import Facts, Teller, can_fill
from crawl.level.model import Bleed, Level, Room, SetPiece, Wanderer

_WANDERERS = 6  # one for each face of a die


def with_lore(level: Level, tables: Tables) -> Level:
    """The level with its lore written afresh, and the words on its keys. A title that it has is kept."""
    survey = Survey(level, tables)

    def teller(purpose: str) -> Teller:
        return Teller(tables, level.recipe.seed, purpose)

    sects, feuds = find_sects(survey, teller("sects"))
    pieces = dict(_set_pieces(survey, teller("set pieces")))
    bleeds = dict(_bleeds(survey, set(pieces), teller("bleeds")))
    legend = tell_legend(survey, {*pieces, *bleeds}, teller("legend"))
    signs = legend.signs | sect_signs(survey, sects, {*pieces, *legend.signs}, teller("signs"))
    clues = leave_clues(survey, {*pieces, *bleeds, *signs}, teller("clues"))
    tags = teller("key tags")
    rooms = (
        replace(
            room,
            set_piece=pieces.get(room.id),
            bleed=bleeds.get(room.id),
            clue=clues.get(room.id),
            sign=signs.get(room.id),
            items=tuple(_tagged(item, survey, tags) for item in room.items),
        )
        for room in level.rooms
    )
    wanderers = tuple(_wanderers(survey, teller("wanderers")))
    return replace(
        level,
        rooms=tuple(rooms),
        title=level.title or legend.title,
        history=legend.history,
        hook=legend.hook,
        sects=sects,
        feuds=feuds,
        wanderers=wanderers,
    )


def _set_pieces(survey: Survey, teller: Teller) -> Iterator[tuple[int, SetPiece]]:
    """Never in a lair, and beside a trap for the most part, so that the quiet rooms stay quiet."""
    wanted = round(survey.rules.set_pieces * survey.level.recipe.rooms)
    nearest = min(2, len(survey.level.spawns))  # where sides start apart, none has one next door
    free = [room for room in survey.steady.values() if not (room.creatures or room.port)]
    free = [room for room in free if survey.depth[room.id] >= nearest and room is not survey.heart]
    free.sort(key=lambda room: (room.size == "cell") / 2 + teller.dice.fraction())
    quiet, trapped = [room for room in free if not room.trap], [room for room in free if room.trap]
    share = (wanted + 2) // 3
    for room in (quiet[:share] + trapped + quiet[share:])[:wanted]:
        facts = survey.facts(room)
        if piece := set_piece_for(room, survey.tables.set_pieces, facts, teller):
            survey.give(facts, *piece.choices)
            yield room.id, piece


def set_piece_for(
    room: Room, entries: Iterable[SetPieceEntry], facts: Facts, teller: Teller
) -> SetPiece | None:
    where = where_is(room)
    able = (
        entry
        for entry in filter(where.allows, entries)
        if all(can_fill(text, facts) for text in (entry.text, *entry.choices))
    )
    if not (entry := teller.roller.draw(able)):
        return None
    name, text, *choices = (
        teller.filled(words, facts, where) for words in (entry.name, entry.text, *entry.choices)
    )
    return SetPiece(name, text, tuple(choices), entry.id)


def _bleeds(survey: Survey, busy: set[int], teller: Teller) -> Iterator[tuple[int, Bleed]]:
    """Each is in a room on a border, and no zone comes through twice."""
    zones, steady = survey.level.zones, survey.steady
    typical = {room.id: room for room in steady.values() if room.theme == zones[room.zone - 1].theme}
    borders = [
        (room, typical[way.beyond(room.id)], way.heading_from(room.id))
        for room in typical.values()
        for way in survey.moment.exits(room.id)
        if way.cells and way.kind != "secret" and way.beyond(room.id) in typical
    ]
    borders = [border for border in teller.dice.shuffled(borders) if border[0].theme != border[1].theme]
    borders.sort(key=lambda border: (border[0].id in busy, border[0].tech == border[1].tech))
    wanted = round(survey.rules.bleeds * survey.level.recipe.rooms)
    hosts: set[int] = set()
    intruders: set[int] = set()
    for room, other, wall in borders:
        if len(hosts) == wanted or hosts & {room.id, other.id} or other.zone in intruders:
            continue
        if text := teller.line("bleed", where_is(other), wall=wall):
            hosts.add(room.id)
            intruders.add(other.zone)
            note = teller.line("seam", where_is(room), zone=survey.zone_name(other.zone))
            yield room.id, Bleed(other.zone, text, note)


def _wanderers(survey: Survey, teller: Teller) -> Iterator[Wanderer]:
    """The heart's guardians stay where they are."""
    lairs: dict[str, Room] = {
        creature.name: room
        for room in survey.moment.rooms.values()
        for creature in survey.roamers(room)
        if room is not survey.heart
    }
    for room in sorted(teller.dice.shuffled(lairs.values())[:_WANDERERS], key=lambda room: room.id):
        yield wanderer_from(room, survey.roamers(room)[0], teller)


def wanderer_from(lair: Room, creature: Creature, teller: Teller) -> Wanderer:
    """Half of the lair at most."""
    doing = teller.line("errand" if creature.sentient else "prowl", where_is(lair))
    return Wanderer(lair.id, replace(creature, count=max(1, creature.count // 2)), doing)


def _tagged(item: Item, survey: Survey, teller: Teller) -> Item:
    """A key bears the name of the room that its lock is in."""
    if item.opens is None:
        return item
    room = survey.moment.all_rooms[survey.moment.all_passages[item.opens].a]
    return replace(item, text=teller.line("key", where_is(room), room=room.name))
