"""A campaign, through the commands that a GM types."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from crawl.cli.main import splinter
from crawl.content.tables import our_tables
from crawl.level.file import save_level
from crawl.level.model import Port, Recipe
from crawl.play.log import read_log
from crawl.rules.gear import gear_item
from crawl.rules.sheet_file import save_sheet
from crawl.show.booking import book
from crawl.show.ledger import load_campaign
from tests.play.table import gold, level, sheet

# One sponsor with one goal, and studios that promote nothing that happens here, keep the sums short.
HOUSE = """
[rules.ratings.measure]
studio = 0
[rules.campaign.goal.stroll]
text = "Walk into 3 rooms"
deed = "room"
count = 3
fame = 5
[rules.campaign.sponsor.Acme]
fame = 0
goals = ["stroll"]
gifts = ["a hat", "a coat"]
""" + "".join(
    f'[rules.campaign.sponsor."{name}"]\nfame = 99999\n'
    for name in our_tables().section("campaign")["sponsor"]
)
AXE = gear_item(our_tables(), "great axe", 9)
ESCAPE = level(
    {1: {"port": None}, 4: {"port": Port((19, 3), working=True)}, 2: {"items": (AXE,)}}, mode="escape"
)
QUEST = level({2: {"items": (gold(1, 2000),)}}, title="The Quest")
DEADLY = replace(QUEST, recipe=Recipe(seed="deadly", danger=3), title="The Open")

FIRST = ("go 2", "as Ann take", *["as Bob test athletics"] * 3, "go 3", "go 4", "port")
SECOND = ("go 2", "as Bob take", "kill Cy", "go 1", "port")
THIRD = ("go 2", "go 3", "as Ann go 4", "as Ann go 1", "as Bob go 1", "port")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, made in {"escape": ESCAPE, "quest": QUEST, "deadly": DEADLY}.items():
        save_level(made, tmp_path / f"{name}.json", force=False)
    for name in ("Ann", "Bob", "Cy"):
        save_sheet(
            replace(sheet(name, skills={"athletics": 3}), veteran=True), Path(f"{name}.toml"), force=False
        )
    Path("house.toml").write_text(HOUSE)


def cli(line, *typed, fails=False):
    result = CliRunner().invoke(splinter, line.split(), input="\n".join([*typed, ""]), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return " ".join(result.output.split())


def begin(options=""):
    sheets = "--sheet Ann.toml --sheet Bob.toml --sheet Cy.toml"
    return cli(f"campaign new lg --seed s {sheets} --tables house.toml {options}")


def run(on, *lines, options="--players 3"):
    return cli(f"run {on}.json --campaign lg {options}", *lines)


def table(*fields):
    league = json.loads(cli("campaign show lg --json"))["league"]
    return [tuple(row[field] for field in ("name", *fields)) for row in league]


def three_games():
    begin()
    return (
        run("escape", *FIRST),
        run("quest", *SECOND),
        run("deadly", *THIRD, options="--players 2 --tier regional"),
    )


def test_three_games_with_a_death_give_the_right_league_table():
    """
    1. Escape. Each has 700 for going on air, 3 rooms at 20 and 250 for home: 10 Fame, and 5 for the goal.
    2. Dungeon Quest, at 110%, with the goal missed. Ann 770 + 22 + 275 is 10 Fame. Bob has 66 more for
       2,000 GP: 11. Cy has 770 + 22, and 165 for dying: 9.
    3. The same at 3 times the scale. Ann 3 x (770 + 66 + 275) is 33, and 15 for the goal.
       Bob saw a room less: 32.
    """
    first, second, third = three_games()
    assert "Acme to Ann: Walk into 3 rooms, for 5 Fame and a hat." in first
    assert "Ann has met the goal from Acme" in first and "Acme signs Ann." in first
    assert "Cy was killed at 0:01 at the GM's word, in Hall B. Fame +9, to 24." in second
    assert "It takes 40 Fame to be invited to a Regional Open, and the party averages 25." in third
    assert "Acme has lost patience, and drops Bob." in third
    assert "Fame has earned Ann a place in the Regional Open." in third
    assert table("fame", "games", "wins", "gp", "status", "sponsor", "possessions") == [
        ("Ann", 15 + 10 + 48, 3, 3, 0, "active", "Acme", ["a hat", "a coat"]),
        ("Bob", 15 + 11 + 32, 3, 3, 2000, "active", None, ["a hat"]),
        ("Cy", 15 + 9, 2, 1, 0, "dead", "Acme", ["a hat"]),
    ]
    shown = cli("campaign show lg")
    assert "3 Cy PC, dead 24 2 1 0" in shown and "Cy was killed in game 2, The Quest, at 0:01" in shown
    ann, bob = (one.sheet.avatar for one in read_log(Path("lg/game-3/game.jsonl")).header.setup.entrants)
    assert [item.name for item in ann.gear] == ["great axe"] and bob.gear == ()
    assert (ann.skills, bob.skills) == ({"athletics": 3}, {"athletics": 4})
    assert "verifies" in cli("replay lg/game-3/game.jsonl --verify")


def test_taking_back_early_games_gives_the_right_table_and_adding_puts_them_back():
    three_games()
    whole = cli("campaign show lg --json")
    cli("campaign remove lg 2")
    assert table("fame", "games", "status") == [
        ("Ann", 63, 2, "active"),
        ("Bob", 47, 2, "active"),
        ("Cy", 15, 1, "active"),
    ]
    cli("campaign remove lg lg/game-1/game.jsonl")
    assert table("fame", "gear", "skills", "possessions") == [
        ("Ann", 48, [], {"athletics": 3}, ["a coat"]),
        ("Bob", 32, [], {"athletics": 3}, []),
        ("Cy", 0, [], {"athletics": 3}, []),
    ]
    assert "Game 2 is not in this campaign. Its games are numbered 3." in cli(
        "campaign remove lg 2", fails=True
    )
    cli("campaign add lg lg/game-2/game.jsonl lg/game-1/game.jsonl")
    assert cli("campaign show lg --json") == whole


def test_a_log_counts_once_however_it_is_copied_and_may_then_be_lost():
    begin()
    run("escape", *FIRST)
    before, log = Path("lg/campaign.json").read_bytes(), Path("lg/game-1/game.jsonl")
    Path("windows.txt").write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copy(log, "noted.jsonl")
    cli("run --log noted.jsonl", "note What a night")
    assert (
        cli(f"campaign add lg {log} {log} windows.txt noted.jsonl").count("already counted, as game 1") == 4
    )
    assert Path("lg/campaign.json").read_bytes() == before
    shown = table("fame", "gear")
    shutil.rmtree("lg/game-1")
    assert table("fame", "gear") == shown


def test_an_ending_that_is_undone_is_replaced_and_an_old_copy_does_not_bring_it_back():
    begin()
    run("escape", *FIRST)
    shutil.copy("lg/game-1/game.jsonl", "old.jsonl")
    assert "campaign add" in cli("run --log lg/game-1/game.jsonl", "undo", "kill Bob", "port")
    assert "new ending" in cli("campaign add lg lg/game-1/game.jsonl old.jsonl")
    assert table("games", "status") == [("Ann", 1, "active"), ("Cy", 1, "active"), ("Bob", 1, "dead")]


def test_a_game_is_resumed_until_it_ends_and_only_then_counted():
    begin()
    assert "Next: splinter run --campaign lg" in run("escape", "go 2")
    shutil.copy("lg/game-1/game.jsonl", "fork.jsonl")
    assert "is not over" in cli("campaign add lg fork.jsonl", fails=True)
    assert "Game 1 has begun" in cli("campaign show lg")
    assert "So far: 1 of 3." in cli("run --campaign lg", "ratings", "go 3", "go 4", "port")
    cli("run --log fork.jsonl", "kill Ann", "go 3", "go 4", "port")
    assert "game 1 with another ending" in cli("campaign add lg fork.jsonl", fails=True)
    assert table("games") == [("Ann", 1), ("Bob", 1), ("Cy", 1)]


def test_games_played_outside_a_campaign_can_be_added():
    cli("campaign new lg")
    cli("run quest.json --log a.jsonl --party Ann,Bob --players 2", "go 2", "kill Bob", "go 1", "port")
    cli("run quest.json --log b.jsonl --party Ann,Bob --players 2 --seed other", "go 2", "go 1", "port")
    assert "Ann's own Avatar" in cli("campaign add lg a.jsonl b.jsonl")
    rows = table("games", "status")
    assert sorted(rows) == [("Ann", 2, "active"), ("Bob", 1, "active"), ("Bob", 1, "dead")]


def test_guests_from_other_games_are_rated_but_stay_out_of_the_league():
    begin()
    lines, options = ("go 2", "go 1", "port"), "--system pulp --party Gus --players 2"
    cli(f"run quest.json --log mixed.jsonl --sheet Ann.toml {options}", *lines)
    assert len(json.loads(cli("replay mixed.jsonl --json"))["ratings"]["players"]) == 2
    assert "leaves out Gus" in cli("campaign add lg mixed.jsonl")
    assert table("games") == [("Ann", 1), ("Bob", 0), ("Cy", 0)]
    cli(f"run quest.json --log guests.jsonl {options}", "kill Gus")
    assert "are guests" in cli("campaign add lg guests.jsonl", fails=True)


def test_a_kit_holds_nothing_twice_and_leaves_room_for_treasure():
    finds = (AXE, replace(AXE, id=10), replace(AXE, id=11, name="anvil", stone=6.5), gold(12, 100))
    rooms = (ESCAPE.rooms[0], replace(ESCAPE.rooms[1], items=finds), *ESCAPE.rooms[2:])
    save_level(replace(ESCAPE, rooms=rooms), Path("escape.json"), force=True)
    begin()
    told = run("escape", *FIRST)
    assert "anvil" in told and "Brought home: great axe." in told
    assert table("gear")[0] == ("Ann", ["great axe"])


def test_spared_losers_keep_their_fame_but_not_their_finds():
    begin("--spare-losers")
    told = run("escape", "go 2", "as Ann take", "kill Ann", "go 3", "go 4", "port")
    assert "Losers are spared" in told and "Ann lost, and was spared." in told
    assert table("fame", "wins", "status", "gear")[-1] == ("Ann", 8, 0, "active", [])
    cli("campaign set lg --no-spare-losers")
    run("quest", *SECOND)
    assert {name for name, status in table("status") if status == "dead"} == {"Cy"}


def test_newcomers_are_tried_in_escape_and_fame_opens_the_rest():
    def advised(**choices):
        booking = book(load_campaign(Path("lg")), **choices)
        return booking.mode, booking.tier, booking.advice

    begin()
    assert advised() == ("escape", "local", [])
    assert "Not yet proved: Ann, Bob and Cy" in advised(mode="deathmatch")[2][0]
    run("escape", *FIRST)
    assert "It takes 1,200 Fame to be invited to Adventures Unlimited" in advised(mode="adventures")[2][0]
    steps = []
    for fame in (24, 1, 160, 400, 100, 500):
        cli(f"campaign rule lg Ann --fame {fame}")
        steps.append(advised(party=["ann"])[:2])
    assert [tier for _, tier in steps] == ["local", "regional", "national", "national", "world", "world"]
    assert [mode for mode, _ in steps[2:]] == ["dungeon-quest", "free-mode", "free-mode", "adventures"]
    assert advised(party=["Ann"], level=DEADLY)[1] == "regional"
    assert table("earned")[0] == ("Ann", ["a scout's job", "Adventures Unlimited"])


def test_only_an_amateur_has_freedom_to_earn():
    ann = sheet("Ann")
    amateur = replace(ann, player=replace(ann.player, origin="amateur"), veteran=True)
    save_sheet(amateur, Path("Ann.toml"), force=True)
    begin()
    assert "Has earned: freedom." in cli("campaign rule lg Ann --fame 300")
    assert "freedom" not in cli("campaign rule lg Bob --fame 300")


def test_surviving_rivals_come_back_and_dead_ones_do_not():
    def rivals(number):
        entrants = read_log(Path(f"lg/game-{number}/game.jsonl")).header.setup.entrants
        return [one.name for one in entrants if one.rival]

    Path("house.toml").write_text(HOUSE + '[rules.rivals]\nway_out = [{ up_to = 100, result = "way-out" }]\n')
    begin()
    run("escape", options="--players 5")
    lives, dies = rivals(1)
    run("escape", f"kill {dies}", *FIRST, options="")
    assert "Not shown: 1 dead rival" in cli("campaign show lg")
    run("escape", options="--players 5")
    assert rivals(2)[0] == lives and dies not in rivals(2)


def test_the_gm_has_the_last_word_on_the_roster():
    begin()
    run("quest", *SECOND)
    assert "Cy was killed in game 1" in cli("run quest.json --campaign lg --party Cy", fails=True)
    assert "Did you mean Bob?" in cli("campaign show lg Bobb", fails=True)
    assert "already on the roster" in cli("campaign sign lg ann", fails=True)
    card = cli("campaign rule lg cy --alive --give medal --studio lens")
    assert "Status: Active" in card and "Possessions: medal." in card and "Studio: Long Lens" in card
    cli("campaign rule lg Ann --retire")
    cli("campaign sign lg Dee")
    assert "for Bob, Cy and Dee." in cli("campaign show lg")
    cli("campaign sheet lg Bob -o edited.toml")
    Path("edited.toml").write_text(Path("edited.toml").read_text().replace("athletics = 3", "athletics = 6"))
    cli("campaign sign lg --sheet edited.toml")
    assert table("fame", "skills")[0] == ("Bob", 11, {"athletics": 6})


def test_with_no_level_one_is_made_for_the_tier(monkeypatch):
    monkeypatch.setattr(
        "renderers.prints.write_prints", lambda *_: []
    )  # drawing is slow, and tested elsewhere
    begin()
    assert "run --campaign lg --tier national" in cli("campaign next lg --tier National")
    assert "Add --force" in cli("campaign next lg --mode survival", fails=True)
    assert "--mode escape --tier world --force" in cli("run --campaign lg --tier world", fails=True)
    assert "Tier: National Cup." in cli("run --campaign lg --tier national")
    header = read_log(Path("lg/game-1/game.jsonl")).header
    assert (header.level.mode, header.level.recipe.danger) == ("escape", 4)
    assert header.tables["rules"]["hazards"]["crush_damage"] == "3d6"
    assert "it is a National Cup" in cli("run --campaign lg --tier local", fails=True)


def test_a_kill_in_the_middle_of_a_write_damages_nothing():
    begin()
    cli("run escape.json --log g.jsonl --sheet Ann.toml --players 1", "go 2", "go 3", "go 4", "port")
    before = Path("lg/campaign.json").read_bytes()
    dying = (
        "import os, sys\n"
        "from crawl.cli.main import main\n"
        "def die(descriptor):\n"
        "    os.ftruncate(descriptor, 1000)\n"
        "    os._exit(9)\n"
        "os.fsync = die\n"
        "main()"
    )
    killed = subprocess.run([sys.executable, "-c", dying, "campaign", "add", "lg", "g.jsonl"], check=False)
    assert killed.returncode == 9 and Path("lg/campaign.json").read_bytes() == before
    cli("campaign add lg g.jsonl")
    assert table("games")[0] == ("Ann", 1)


def test_a_file_that_is_newer_or_damaged_is_refused_and_left_alone():
    begin()
    assert "already holds a campaign" in cli("campaign new lg", fails=True)
    assert "not a campaign's folder" in cli("campaign show nowhere", fails=True)
    file = Path("lg/campaign.json")
    text = file.read_text()
    for changed, complaint in (
        (text.replace('"format": 1', '"format": 2, "x": 0', 1), "newer"),
        (text[:500], "damaged"),
    ):
        file.write_text(changed)
        assert complaint in cli("campaign sign lg Dee", fails=True) and file.read_text() == changed


def test_results_outlast_a_change_of_rules():
    three_games()
    before = table("fame", "status", "possessions")
    Path("later.toml").write_text("[rules.ratings]\npoints_a_fame = 1\n[rules.campaign]\npractice = 50\n")
    cli("campaign set lg --tables later.toml")
    file = Path("lg/campaign.json")
    stored = json.loads(file.read_text())
    del stored["tables"]["rules"]["campaign"]["sponsor"]["Acme"]
    file.write_text(json.dumps(stored))
    assert table("fame", "status", "possessions") == before and "Sponsor: Acme." in cli(
        "campaign show lg Ann"
    )
