"""What a level measures, worked out from the stored level alone."""

from collections import Counter
from statistics import mean

import networkx as nx

from crawl.gametime import HOUR
from crawl.level.moment import moment_at, shifts_between


def graph_at(level, time=0):
    moment = moment_at(level, time)
    graph = nx.Graph((way.a, way.b, {"kind": way.kind}) for way in moment.passages.values())
    graph.add_nodes_from(moment.rooms)
    return graph


def first_rooms(level):
    return [room for room in level.rooms if not room.later]


def richest(level):
    return max(first_rooms(level), key=lambda room: room.gp)


def way_home_changes(level):
    """Strictly: by hour four, none of the shortest ways from the richest room to the port is still one."""
    port = next(room.id for room in level.rooms if room.port and room.port.working)
    before, after = (
        {tuple(path) for path in nx.all_shortest_paths(graph_at(level, time), richest(level).id, port)}
        for time in (0, 4 * HOUR)
    )
    return not before & after


def figures(level):
    """The figures of a Dungeon Quest."""
    graph, rooms = graph_at(level), first_rooms(level)
    techs = Counter(room.tech for room in rooms)
    kinds = Counter(shift.kind for shift in shifts_between(level, 0, 8 * HOUR))
    treasure = [item for room in rooms for item in room.items if item.kind == "treasure"]
    gp = sum(item.gp for item in treasure)
    xs, ys = zip(*(cell for room in rooms for cell in room.cells), strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    depths = nx.shortest_path_length(graph, level.spawns[0])
    return {
        "loops a room": (graph.number_of_edges() - len(graph) + 1) / len(graph),
        "dead ends": sum(degree == 1 for _, degree in graph.degree) / len(graph),
        "width over height": width / height,
        "floor over page": len(xs) / width / height,
        "tech levels": len(techs),
        "medieval rooms": techs[1] / len(rooms),
        "medieval is commonest": all(count < techs[1] for tech, count in techs.items() if tech != 1),
        "rooms unlike their zone": sum(room.tech != level.zones[room.zone - 1].tech for room in rooms),
        "quiet rooms": sum(not (room.creatures or room.trap or room.set_piece) for room in rooms)
        / len(rooms),
        "sects": len(level.sects),
        "set pieces": sum(bool(room.set_piece) for room in rooms),
        "clues": sum(bool(room.clue) for room in rooms),
        "bleeds": sum(bool(room.bleed) for room in rooms),
        "wanderers": len(level.wanderers),
        "things said twice": len(repeats(level)),
        "GP": gp,
        "hidden GP": sum(item.gp for item in treasure if item.hidden) / gp,
        "stone of treasure": sum(item.stone for item in treasure),
        "depth of the richest room": depths[richest(level).id] / max(depths.values()),
        "two ways to it": nx.edge_connectivity(graph, level.spawns[0], richest(level).id) >= 2,
        "shifts in eight hours": kinds.total(),
        "commonest kind of shift": max(kinds.values(), default=0) / max(1, kinds.total()),
        "way home changed": way_home_changes(level),
    }


def walks_from_spawns(level):
    """How far each side is from every room, with no search or spade. A secret door has a plain side."""
    graph = nx.DiGraph()
    for way in moment_at(level, 0).passages.values():
        if way.kind != "rubble":
            graph.add_edge(way.b, way.a)
        if way.kind in ("open", "door", "stairs"):
            graph.add_edge(way.a, way.b)
    return {spawn: nx.shortest_path_length(graph, spawn) for spawn in level.spawns}


def unfairness(level):
    """How many rooms further the worst-placed side of an arena must walk than the best-placed."""
    gear = [(room.id, item) for room in first_rooms(level) for item in room.items]
    share = len(gear) // len(level.spawns)
    sides = [
        {
            "nearest weapon": min(walk[room] for room, item in gear if item.weapon),
            "its share of the gear": mean(sorted(walk[room] for room, _ in gear)[:share]),
            "all the gear": mean(walk[room] for room, _ in gear),
            "nearest foe": min(walk[other] for other in level.spawns if other != spawn),
        }
        for spawn, walk in walks_from_spawns(level).items()
    ]
    return {name: max(side[name] for side in sides) - min(side[name] for side in sides) for name in sides[0]}


def repeats(level):
    """Whatever a GM would read twice in the key."""
    shifts = list(shifts_between(level, 0, level.limit))
    grown = {shift.room for shift in shifts if shift.kind == "grow"}
    rooms = [room for room in level.rooms if not room.later or room.id in grown]
    texts = [room.name for room in (*rooms, *(shift.dressing for shift in shifts if shift.dressing))]
    texts += [thing.source for room in rooms for thing in (*room.creatures, room.trap, *room.items) if thing]
    texts += [part.text for room in rooms for part in (room.clue, room.set_piece, room.bleed) if part]
    texts += [text for shift in shifts for text in (shift.tell, shift.text)]
    texts += [zone.theme for zone in level.zones]
    return [text for text, count in Counter(texts).items() if text and count > 1]
