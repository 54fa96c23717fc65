"""What ties a level together is true of it, and nothing in it is said twice."""

import re
from collections import Counter
from itertools import combinations
from string import Template

import networkx as nx
import pytest
from msgspec.structs import replace

from crawl.content.checking import problems
from crawl.content.rolling import Roller, Where
from crawl.content.tables import Tables, our_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.generate.lore import with_lore
from crawl.generate.passes import generate_level
from crawl.level.file import decode_level, encode_level
from crawl.level.model import Recipe
from crawl.level.moment import Moment, moment_at
from renderers.key import level_key
from renderers.lore import wanderer_rows
from tests.generate.figures import first_rooms, graph_at, repeats
from tests.generate.levels import made, several

TABLES = our_tables()
FACTS = {"home", "heart", "far", "lair", "beasts", "trap", "cache", "secret", "lock", "shift"}


def names_in(*texts):
    return {name for text in texts for name in Template(text).get_identifiers()}


def truths_of(level, room):
    yield f"holds {room.gp:,} GP", "prize"
    yield f"has {sum(item.gp for item in room.items if item.hidden):,} GP hidden", "cache"
    if room.port:
        yield f"hides a {'working' if room.port.working else 'dead'} port", "port"
    for way in level.passages:
        if way.key_room == room.id:
            yield f"has the key from room {way.a} to room {way.b}", "key"
        if (way.a, way.kind) == (room.id, "secret"):
            yield f"has a secret door to room {way.b}", "secret"
    for shift in level.shifts:
        if (shift.kind, shift.room) == ("collapse", room.id):
            yield f"collapses at {clock(shift.time)}", "fall"


def mixed():
    return [*several(), *several(5, mode="escape", rooms=30), *several(5, mode="predator-and-prey")]


def test_every_theme_has_legends_and_a_way_to_bleed():
    for theme in TABLES.themes:
        assert sum(theme.id in legend.themes for legend in TABLES.legends) >= 2
        assert any(lines.use == "bleed" and theme.id in lines.themes for lines in TABLES.lines)


def test_there_are_thirty_set_pieces_each_with_choices_that_a_level_can_fill():
    assert len({piece.id for piece in TABLES.set_pieces}) == len(TABLES.set_pieces) >= 30
    for piece in TABLES.set_pieces:
        assert len(piece.choices) >= 2
        assert not names_in(piece.text), "what is read out gives away no room number"
        assert names_in(*piece.choices) <= FACTS, piece.id


def test_each_sect_has_natives_of_its_own_who_can_talk_and_a_feud_with_every_other():
    natives = [native for sect in TABLES.sects for native in sect.natives]
    assert len(set(natives)) == len(natives)
    assert set(natives) <= {entry.id for entry in TABLES.creatures if entry.sentient}
    assert all(two.id in one.feuds for one, two in combinations(TABLES.sects, 2))
    assert all(names_in(*sect.aims, *sect.offers) <= FACTS | {"rival", "den"} for sect in TABLES.sects)


def test_a_level_has_a_hook_and_a_history_that_names_one_of_its_zones():
    for level in mixed():
        assert level.hook
        assert any(zone.name.removeprefix("The ") in level.history for zone in level.zones)
    assert len({level.history for level in several()}) >= 15


def test_two_or_three_sects_are_at_odds_and_their_natives_are_where_the_key_says():
    natives = {sect.id: sect.natives for sect in TABLES.sects}
    for level in several():
        assert (len(level.sects), len(level.feuds)) in ((2, 1), (3, 3))
        for sect in level.sects:
            assert sect.rooms and sect.aim and sect.offer
            assert all(level.rooms[room - 1].creatures[0].source in natives[sect.id] for room in sect.rooms)


def test_a_clue_names_a_room_as_it_is_called_and_tells_the_truth_about_it():
    kinds = Counter()
    for level in mixed():
        for host in (room for room in level.rooms if room.clue):
            clue, room = host.clue, level.rooms[host.clue.room - 1]
            kinds[dict(truths_of(level, room))[clue.truth]] += 1
            assert room.name in clue.text and room is not host
            assert moment_at(level, level.limit).rooms.get(room.id, room).name == room.name
    assert kinds.keys() == {"prize", "cache", "key", "secret", "fall", "port"}


def test_every_room_that_the_lore_names_is_called_that_and_stands_to_the_end():
    named = 0
    for level in mixed():
        last = moment_at(level, level.limit).rooms
        texts = [choice for room in level.rooms if room.set_piece for choice in room.set_piece.choices]
        texts += [text for sect in level.sects for text in (sect.aim, sect.offer)]
        for number, name in re.findall(r"(?<!trap in )room (\d+) \(([^)]+)\)", " ".join(texts)):
            assert last[int(number)].name == name
            named += 1
    assert named > 50


def test_a_level_has_a_few_set_pieces_and_none_is_in_a_lair():
    for level in several():
        rooms = [room for room in level.rooms if room.set_piece]
        assert 2 <= len({room.set_piece.source for room in rooms}) == len(rooms) <= 4
        assert not any(room.creatures or room.spawn for room in rooms)


def test_a_zone_bleeds_only_into_its_neighbour():
    for level in several():
        hosts = [room for room in level.rooms if room.bleed]
        assert hosts
        for room in hosts:
            beside = {level.rooms[other - 1].zone for other in graph_at(level)[room.id]}
            assert room.bleed.zone in beside - {room.zone}


def test_wanderers_come_from_real_lairs_and_every_face_of_the_die_has_one():
    for level in mixed():
        for wanderer in level.wanderers:
            (at_home,) = first_rooms(level)[wanderer.lair - 1].creatures
            assert replace(wanderer.creature, count=at_home.count) == at_home
            assert wanderer.creature.count <= at_home.count
    level = made(0)
    four = replace(level, wanderers=level.wanderers[:4])
    assert [row.split(":")[0] for row in wanderer_rows(four)] == ["1", "2-3", "4", "5-6"]


def test_a_key_is_tagged_with_the_room_of_its_lock():
    for level in several():
        locks = {way.id: level.rooms[way.a - 1] for way in level.passages}
        keys = [item for room in level.rooms for item in room.items if item.opens]
        assert all(locks[key.opens].name in key.text for key in keys)


def test_doors_are_named_by_the_theme_of_their_room_in_several_ways():
    roller = Roller(TABLES, Dice("doors"))
    words = {theme.id: {roller.text(theme.doors.door) for _ in range(20)} for theme in TABLES.themes}
    for level in several():
        moment = moment_at(level, level.limit)
        doors = [way for way in moment.passages.values() if way.kind == "door"]
        assert all(moment.door_name(way) in words[moment.rooms[way.a].theme] for way in doors)
        assert len(set(map(Moment(level).door_name, doors))) > len(level.zones)


def test_nothing_is_said_twice_in_a_default_level():
    assert [found for level in several() for found in repeats(level)] == []


@pytest.mark.parametrize("tech", [(3,), (1, 2)])
def test_zones_do_not_share_a_theme_even_with_few_to_choose_from(tech):
    for level in several(3, tech=tech):
        assert len({zone.theme for zone in level.zones}) == len(level.zones)


def test_a_level_with_no_danger_speaks_of_no_creature_or_trap():
    for level in several(3, danger=0):
        entries = {entry.id: entry for entry in TABLES.rooms}
        assert not (level.sects or level.wanderers)
        assert all(Where(danger=0).allows(entries[room.source]) for room in level.rooms)
        assert not re.search(r"nearest creature|the trap in room", level_key(level))


def test_the_key_tells_it_all_with_nothing_left_unfilled():
    level = made(0)
    key = level_key(level)
    lore = [level.hook, level.history, *level.feuds, *(sect.aim for sect in level.sects)]
    lore += [part.text for room in level.rooms for part in (room.clue, room.set_piece, room.bleed) if part]
    assert all(text in key for text in lore)
    for each in mixed():
        assert not re.search(
            r"\$[a-z]|\b[Tt]he [Tt]he\b| a [aeiAEI]|\d (hundred|tens)", encode_level(each).decode()
        )


def test_the_gms_own_set_piece_turns_up_and_changes_nothing_else():
    own = {"set-piece": [{"name": "The Lever", "text": "A lever.", "choices": ["It leads to $far."]}]}
    tables = Tables(own | {"rules": {"yours": {"share": 1}}})
    theirs = generate_level(Recipe(seed="0"), tables)
    (room,) = [room for room in theirs.rooms if room.set_piece and room.set_piece.name == "The Lever"]
    far = int(re.fullmatch(r"It leads to room (\d+) \(.+\)\.", room.set_piece.choices[0])[1])
    assert nx.shortest_path_length(graph_at(theirs), room.id, far) >= 3
    assert replace(with_lore(theirs, TABLES), tables={}) == made(0)


def test_a_clue_to_a_room_that_is_not_there_is_damage():
    level = made(0)
    rooms = [replace(room, clue=room.clue and replace(room.clue, room=99)) for room in level.rooms]
    with pytest.raises(SplinterError, match=r"the clue in room \d+ names room 99"):
        decode_level(encode_level(replace(level, rooms=tuple(rooms))), "level.json")


def test_every_legend_is_paid_off_in_words_that_a_level_can_fill():
    for legend in TABLES.legends:
        assert legend.title and legend.sign and legend.heart and legend.secret, legend.id
        assert not names_in(legend.title, legend.hook, legend.sign, legend.heart), legend.id
        assert names_in(legend.history, legend.secret) <= FACTS | {"zone", "prize"}, legend.id


def test_the_hook_is_paid_off_in_the_room_that_the_sects_want():
    for level in mixed():
        signs = {room.sign.of: room for room in level.rooms if room.sign}
        heart = signs["heart"]
        assert f"room {heart.id}." in signs["history"].sign.note
        assert all(f"room {heart.id} (" in sect.aim for sect in level.sects)
        assert ("GP" in level.hook) == (level.mode == "dungeon-quest")


def test_a_sect_leaves_its_sign_near_its_den():
    for level in several():
        hosts = [room for room in level.rooms if room.sign and room.sign.of == "sect"]
        assert hosts
        for room in hosts:
            (sect,) = [sect for sect in level.sects if sect.name in room.sign.note]
            assert nx.shortest_path_length(graph_at(level), room.id, sect.rooms[0]) <= 3


def test_a_clue_points_the_right_way():
    steps = {"north": (1, -1), "south": (1, 1), "west": (0, -1), "east": (0, 1)}
    for level in several():
        for host in (room for room in level.rooms if room.clue):
            there = level.rooms[host.clue.room - 1].label_at
            for way in re.search(r"\(([a-z-]+) of here\)", host.clue.text)[1].split("-"):
                axis, sign = steps[way]
                assert sign * (there[axis] - host.label_at[axis]) > 0


def test_no_secret_door_or_lock_is_given_as_a_reward_twice():
    for level in mixed():
        rewards = [" ".join(room.set_piece.choices) for room in level.rooms if room.set_piece]
        rewards += [sect.offer for sect in level.sects] + [
            room.sign.note for room in level.rooms if room.sign
        ]
        pattern = r"(?:secret door from room|lock between rooms) \d+\D+\d+"
        given = [found for text in rewards for found in set(re.findall(pattern, text))]
        assert len(set(given)) == len(given)


def test_a_room_that_is_called_safe_has_no_creature_or_trap():
    empty = {entry.id for entry in TABLES.rooms if entry.empty}
    havens = [room for level in mixed() for room in level.rooms if room.source in empty]
    assert havens and not any(room.creatures or room.trap for room in havens)


def test_the_check_finds_a_misspelt_name_and_a_native_who_does_not_exist():
    own = {
        "sect": [{"name": "the Owls", "natives": ["talow-rat"], "aims": ["To roost in $heart."]}],
        "set-piece": [{"name": "The Lever", "text": "A lever.", "choices": ["It opens $lokc."]}],
    }
    found = " ".join(map(str, problems(Tables(own), ours=False)))
    assert "$lokc" in found and "tallow-rat" in found and "$heart" not in found


def test_no_verb_takes_a_zone_for_one_thing_since_many_have_plural_names():
    subject = re.compile(r"(?:and|that|what|when|days|[.,]) \$zone (?:is|was|has|thinks)\b", re.I)
    assert subject.findall(str([TABLES.raw(part) for part in ("legend", "lines")])) == []
