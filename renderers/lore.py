"""What ties a level together, as labelled plain text. Any lines after the first are a note's parts."""

from collections.abc import Iterator

from crawl.content.tables import load_tables
from crawl.english import capital, listed, one_line
from crawl.level.model import Level, Quest, Room, Sect
from crawl.level.storeys import storey_of
from crawl.rules.endless import QuestRules
from crawl.rules.hazards import HazardRules
from renderers.blocks import READ_OUT, item_line

_DIE = 6


def story_notes(level: Level) -> Iterator[tuple[str, str]]:
    if level.hook:
        yield "Hook (read out)", one_line(level.hook)
    if level.history:
        yield "What it was", one_line(level.history)
    for sect in level.sects:
        yield capital(one_line(sect.name)), _parts(_natives(level, sect), f"Aim: {sect.aim}")
    if quests := level.storeys and level.storeys[-1].quests:
        rows = (f"{quest.id}, for {quest.sect} in room {quest.room}: {quest_goal(quest)}" for quest in quests)
        yield f"Quests on floor {level.floors}" if level.floors > 1 else "Quests", f"\n{_parts(*rows)}"
    if level.feuds:
        yield "At odds", _parts(*level.feuds) if len(level.feuds) == 1 else f"\n{_parts(*level.feuds)}"
    if level.wanderers:
        chance = load_tables(own=level.tables).rules(HazardRules).wanderers_in_six
        lead = f"After a rest, a dig or a din, one comes on a {chance} in 6. It is missing from its lair."
        yield "Wanderers (d6)", _parts(lead, *wanderer_rows(level))


def wanderer_rows(level: Level) -> Iterator[str]:
    """With fewer lairs than the die has faces, some have more than one."""
    count = len(level.wanderers)
    for index, wanderer in enumerate(level.wanderers):
        faces = dict.fromkeys((index * _DIE // count + 1, (index + 1) * _DIE // count))
        who = f"{wanderer.creature.called} from room {wanderer.lair}"
        yield f"{'-'.join(map(str, faces))}: {who}{', ' * bool(wanderer.doing)}{wanderer.doing}."


def sect_notes(level: Level, room: Room) -> Iterator[tuple[str, str]]:
    alone = sum(creature.count for creature in room.creatures) == 1
    for sect in level.sects:
        if room.creatures and room.id == sect.rooms[0]:
            lead = f"{'This one speaks' if alone else 'These speak'} for {sect.name}."
            yield "Sect", _parts(lead, f"Aim: {sect.aim}", sect.offer and f"Offer: {sect.offer}")
        elif room.creatures and room.id in sect.rooms:
            lead = "This one answers" if alone else "These answer"
            yield "Sect", one_line(f"{lead} to {sect.name} in room {sect.rooms[0]}.")
    for quest in storey_of(level, room.id).quests if level.storeys else ():
        if room.id == quest.room:
            yield f"Quest {quest.id} ({quest.kind})", _quest(level, quest)
        elif room.id in quest.rooms:
            yield f"Quest {quest.id}", one_line(f"{capital(quest.sect)} will ask for this: {quest.goal}.")


def room_lore(level: Level, room: Room) -> Iterator[tuple[str, str]]:
    if (sign := room.sign) and sign.of == "heart":
        lead = "The story ends here" + ", and every sect has designs on the room" * bool(level.sects)
        yield "The heart", _parts(f"{lead}.", f"{READ_OUT}{sign.text}", sign.note)
    elif sign:
        yield "Sign", _parts(sign.note, f"{READ_OUT}{sign.text}")
    if bleed := room.bleed:
        zone = next(zone for zone in level.zones if zone.id == bleed.zone)
        yield "Bleeding in", _parts(f"{capital(zone.name)}.", f"{READ_OUT}{bleed.text}", bleed.note)
    if piece := room.set_piece:
        yield "Set piece", _parts(f"{piece.name}.", f"{READ_OUT}{piece.text}", *piece.choices)
    if clue := room.clue:
        yield "Clue", one_line(f"{clue.text} It is true: room {clue.room} {clue.truth}.")


def _quest(level: Level, quest: Quest) -> str:
    rules = load_tables(own=level.tables).rules(QuestRules)
    errand = rules.kind[quest.kind]
    stakes = f"{errand.points} points, and standing {errand.standing:+} with {quest.sect}"
    stakes += f" and {errand.against:+} with {quest.against}" * bool(errand.against)
    reward = quest.reward and f"Reward: {item_line(quest.reward)}"
    return _parts(
        quest_goal(quest), f"{READ_OUT}{quest.pitch}", errand.ruling, f"Worth {stakes}.", reward or ""
    )


def _natives(level: Level, sect: Sect) -> str:
    dens = (room for room in level.rooms if room.id in sect.rooms and room.creatures)
    return f"{capital(listed(f'{room.creatures[0].called} in room {room.id}' for room in dens))}."


def _parts(*lines: str) -> str:
    return "\n".join(one_line(line) for line in lines if line)


def quest_goal(quest: Quest) -> str:
    return one_line(f"{quest.goal} (room{'s' * (len(quest.rooms) > 1)} {listed(quest.rooms)}).")
