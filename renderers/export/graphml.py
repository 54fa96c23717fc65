"""A moment's rooms and passages as GraphML, for Gephi, yEd or networkx."""

import re
from io import BytesIO

import networkx as nx

from crawl.english import one_line
from crawl.level.moment import Moment

_NOT_XML = re.compile("[\ufffe\uffff]")


def graphml(moment: Moment, time: int, floor: int | None) -> bytes:
    level = moment.level
    zones = {zone.id: zone.name for zone in level.zones}
    graph: nx.MultiGraph[int] = nx.MultiGraph(
        title=_text(level.title), seed=_text(level.recipe.seed), time=time
    )
    for number, room in sorted(moment.rooms.items()):
        if floor in (None, room.floor):
            graph.add_node(
                number,
                label=_text(f"{number}. {room.name}"),
                name=_text(room.name),
                description=_text(room.description),
                floor=room.floor,
                zone=_text(zones[room.zone]),
                tech=room.tech,
                x=room.label_at[0] + 0.5,
                y=room.label_at[1] + 0.5,
                squares=len(room.cells),
                gp=room.gp,
                creatures=sum(creature.count for creature in room.creatures),
                trap=room.trap is not None,
                spawn=room.spawn is not None,
                port="none" if not room.port else "working" if room.port.working else "dead",
            )
    for number, way in sorted(moment.passages.items()):
        if way.a in graph and way.b in graph:
            key = {"key_room": way.key_room} if way.kind == "locked" and way.key_room else {}
            name = _text(moment.door_name(way))
            facts = {"kind": way.kind, "name": name, "near": way.a, "length": len(way.cells)} | key
            graph.add_edge(way.a, way.b, number, **facts)
    file = BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _text(words: str) -> str:
    return _NOT_XML.sub("", one_line(words))
