import json
import re

import networkx as nx
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PIL import Image

from crawl.cli.main import splinter
from crawl.level.file import save_level
from crawl.level.moment import moment_at
from tests.export.flooding import differ
from tests.generate.levels import made
from tests.play import table

NASTY = '../<b>CON</b>: "A|B" [x](y) \x00\x1b é'


def export(source, kind, output, *options):
    arguments = ["export", source, "--format", kind, "-o", output, *options]
    return CliRunner().invoke(splinter, list(map(str, arguments)))


def saved(level, folder):
    save_level(level, folder / "level.json", force=True)
    return folder / "level.json"


@pytest.fixture
def small(tmp_path):
    return saved(table.level(passages={1: {"kind": "locked"}, 4: {"kind": "secret"}}), tmp_path)


def test_a_foundry_scene_names_a_picture_that_lies_beside_it(small, tmp_path):
    assert export(small, "foundry", tmp_path / "My level v1.2.json", "--square", 50).exit_code == 0
    scene = json.loads((tmp_path / "My level v1.2.json").read_text())
    columns, rows = scene["width"] // 50, scene["height"] // 50
    assert scene["background"]["src"] == f"my-level-v1-2-{columns}x{rows}.png"
    assert Image.open(tmp_path / scene["background"]["src"]).size == (columns * 50, rows * 50)


def test_universal_vtt_says_which_doors_it_cannot_keep(small, tmp_path):
    result = export(small, "uvtt", tmp_path / "a.dd2vtt", "--separate-image")
    assert "plain doors: rooms 1–2" in result.stderr and "delete: rooms 4–5" in result.stderr
    document = json.loads((tmp_path / "a.dd2vtt").read_text())
    assert document["image"] == "" and len(document["portals"]) == 3 and list(tmp_path.glob("a-*x*.png"))
    export(small, "uvtt", tmp_path / "a.dd2vtt", "--secret-doors", "--square", 20)
    assert len(json.loads((tmp_path / "a.dd2vtt").read_text())["portals"]) == 4


def test_a_png_has_no_grid_and_the_players_has_no_secret_room(small, tmp_path):
    for view in ("gm", "players"):
        export(small, "png", tmp_path / f"{view}.png", "--square", 30, "--view", view)
    whole, handout = (Image.open(tmp_path / f"{view}.png") for view in ("gm", "players"))
    assert whole.width - handout.width == 6 * 30
    # Across the middle of the first room, a grid would cross every row of pixels that runs along a line.
    floor = whole.convert("L").crop((3 * 30, 3 * 30, 6 * 30, 6 * 30))
    along_a_line = [floor.getpixel((x, 30)) for x in range(90)]
    assert sum(tone < 235 for tone in along_a_line) < 25


def test_each_floor_has_a_file_named_for_the_level(tmp_path):
    source = saved(replace(made(3, rooms=12, floors=2), title=NASTY), tmp_path)
    export(source, "png", tmp_path / "all", "--square", 20)
    export(source, "png", tmp_path / "lower.png", "--square", 20, "--floor", 2)
    second, first = sorted((tmp_path / "all").iterdir())
    assert (first.name, second.name) == ("b-con-b-a-b-x-y-e.png", "b-con-b-a-b-x-y-e-2.png")
    assert not differ(Image.open(second), Image.open(tmp_path / "lower.png"))


def test_graphml_is_the_graph_of_the_moment(tmp_path):
    level = replace(made(3, rooms=12, floors=2, shifts="violent"), title=NASTY)
    export(saved(level, tmp_path), "graphml", tmp_path / "g.graphml", "--at", "5h")
    graph = nx.read_graphml(tmp_path / "g.graphml", node_type=int, force_multigraph=True)
    moment = moment_at(level, 5 * 3600)
    assert moment.passages != moment_at(level, 0).passages
    assert dict(graph.nodes(data="gp")) == {room.id: room.gp for room in moment.rooms.values()}
    assert {key: ({a, b}, kind) for a, b, key, kind in graph.edges(keys=True, data="kind")} == {
        way.id: ({way.a, way.b}, way.kind) for way in moment.passages.values()
    }
    assert "<b>CON</b>" in graph.graph["title"]


def test_a_log_is_exported_as_play_has_left_it(tmp_path):
    game = table.start(table.level({1: {"items": (table.gold(1, 300),)}}))
    game.save_to(tmp_path / "game.jsonl")
    table.play(game, "wait 10m", "take coin1")
    for options, left in (((), 0), (("--at", "5m"), 300)):
        export(tmp_path / "game.jsonl", "graphml", tmp_path / "g.graphml", *options)
        assert nx.read_graphml(tmp_path / "g.graphml").nodes["1"]["gp"] == left


@pytest.mark.parametrize("options", [(), ("--floor", 2, "--at", "6h")])
def test_notes_have_safe_names_and_every_link_leads_somewhere(tmp_path, options):
    level = made(3, rooms=12, floors=2, shifts="violent")
    rooms = tuple(replace(room, name=NASTY if room.id % 2 else "龍") for room in level.rooms)
    folder = tmp_path / "notes"
    result = export(saved(replace(level, rooms=rooms, title=NASTY), tmp_path), "markdown", folder, *options)
    assert result.exit_code == 0
    assert all(re.fullmatch(r"[a-z0-9-]+\.(md|png)", path.name) for path in folder.iterdir())
    pages = {path.name: MarkdownIt().render(path.read_text("utf-8")) for path in folder.glob("*.md")}
    links = {name: set(re.findall(r'(?:href|src)="(.*?)"', page)) for name, page in pages.items()}
    assert set().union(*links.values()) == {path.name for path in folder.iterdir()}
    assert not any("<b>" in page for page in pages.values())
    notes = {int(name[5:7]): name for name in pages if name.startswith("room-")}
    moment = moment_at(level, 6 * 3600 if options else 0)
    assert set(notes) == {room.id for room in moment.rooms.values() if room.floor == 2 or not options}
    for way in moment.passages.values():
        if {way.a, way.b} <= notes.keys():
            assert notes[way.b] in links[notes[way.a]] and notes[way.a] in links[notes[way.b]]


@pytest.mark.parametrize(
    ("kind", "output", "options", "message"),
    [
        ("foundry", "level.json", ("--square", 20), "would be lost"),
        ("png", "a.jpg", (), "should end in .png"),
        ("graphml", "a.graphml", ("--floor", 3), "no floor 3. Choose 1"),
        ("graphml", "a.graphml", ("--square", 70), "--square goes with"),
        ("markdown", "notes", ("--view", "players"), "players' view goes with --format png"),
        ("markdown", "notes.md", (), "Notes go in a folder"),
        ("uvtt", "a.dd2vtt", ("--square", 9000), "megapixels"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(small, tmp_path, kind, output, options, message):
    before = small.read_bytes()
    result = export(small, kind, tmp_path / output, *options)
    assert result.exit_code == 1 and message in result.stderr
    assert list(tmp_path.iterdir()) == [small] and small.read_bytes() == before
