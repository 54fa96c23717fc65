from io import BytesIO
from itertools import pairwise

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageSequence

from crawl.cli.main import splinter
from crawl.play.views import pc_sides, standings
from renderers.map.inks import WHITE, palette
from renderers.replay.beats import CREATURES, beats, thinned
from renderers.replay.film import shoot
from renderers.replay.gif import MOST_BEATS, replay_gif
from renderers.replay.gif_file import gif_file
from renderers.replay.painter import Painter, index
from renderers.replay.panel import headlines
from renderers.replay.patches import Patch, sight
from renderers.table.story import story
from tests.play import table
from tests.replay.games import bots_game, history_of, short_game


def shifty():
    return bots_game(1, floors=2, shifts="violent")


@pytest.mark.parametrize("gm", [True, False])
def test_patches_add_up_to_the_map_drawn_afresh(gm):
    history = history_of(shifty())
    sides = None if gm else pc_sides(history.state)
    film = shoot(history, None, sides, 25)
    painter = Painter(film.frames, 8)
    floors = {n: Image.new("L", (b.width * 8, b.height * 8), index(WHITE)) for n, b in film.frames.items()}
    patches = [patch for change in film.redrawings for patch in change.patches]
    for patch in patches:
        frame = film.frames[patch.floor]
        corner = (patch.box.left - frame.left) * 8, (patch.box.top - frame.top) * 8
        floors[patch.floor].paste(painter.paint(patch), corner)
    view, explored = sight(history.state, sides)
    assert len(patches) > 8
    for floor, frame in film.frames.items():
        afresh = Painter(film.frames, 8).paint(Patch(floor, frame, view, explored, rebuilt=True, look=None))
        assert ImageChops.difference(floors[floor], afresh).getbbox() is None


def test_fog_lifts_from_a_room_when_someone_enters_it():
    film = shoot(history_of(short_game()), None, None, 100)
    lifted = [patch.explored for change in film.redrawings for patch in change.patches]
    assert lifted[0] == {1} and 3 in lifted[-1] and not any({4, 5} & rooms for rooms in lifted)


def test_a_trail_goes_through_the_door_and_a_shift_is_picked_out():
    history = history_of(short_game())
    film = shoot(history, None, pc_sides(history.state), 100)
    first, _ = (leg for beat in film.beats for leg in beat.legs)
    assert first == ((0, 1), 1, [(2.5, 2.5), (4.5, 2.5), (5.5, 2.5), (6.5, 2.5), (8.5, 2.5)])
    stirred = [(beat.time, *change.stirred) for beat, change in zip(film.beats, film.redrawings, strict=True)]
    assert [each for each in stirred if each[1:]] == [(600, (1, (5, 2, 6, 3)))]


def test_the_beats_hold_the_whole_story_and_end_on_the_standings():
    history = history_of(shifty())
    told = [(time, line.text) for time, line in story(history.state, history.rerun(), dice=False)]
    for most in (10_000, 12):
        run = thinned(beats(history, None, None), most)
        assert len(run) <= most and all(one.time <= other.time for one, other in pairwise(run))
        assert [(time, line.text) for beat in run for time, line in beat.lines] == told
        ranked = [(history.state.players[who].name, score) for who, _, score in run[-1].scene.standings]
        assert ranked == [(player.name, player.gp) for player in standings(history.state)]


def test_a_fight_and_a_death_survive_being_run_together():
    game = table.start(table.level({2: {"creatures": (table.several(table.RAT, 3),)}}), "Ann", "Bob")
    table.play(game, "go 2")
    if not game.state.fights:
        table.play(game, "attack rat 1")
    table.play(game, "kill Bob", "kill rat 1", "kill rat 2", "kill rat 3", *["note more"] * 4)
    run = beats(history_of(game), None, None)
    assert any(figure.who == CREATURES for beat in run for figure in beat.scene.figures)
    _, rest = thinned(run, 2)
    assert rest.scene.fights == [(1, (8.5, 2.5))] and not game.state.fights
    assert any(line.text.startswith("Bob is killed") for line in headlines(rest))


def test_a_film_stops_at_the_time_asked_for_and_leaves_the_history_whole():
    history = history_of(short_game())
    end = history.state.time
    assert shoot(history, 300, None, 100).beats[-1].time == 300
    assert shoot(history, None, None, 100).beats[-1].time == end


def test_a_gif_decodes_to_the_frames_that_were_given():
    frames = [Image.new("L", (40, 30), 7) for _ in range(4)]
    frames[1].paste(0, (3, 3, 9, 9))
    frames[1].paste(251, (30, 20, 35, 25))
    data = gif_file(zip(frames, (50, 120, 300, 90), strict=True), palette("colour"))
    read = [
        (each.convert("RGB"), each.info["duration"])
        for each in ImageSequence.Iterator(Image.open(BytesIO(data)))
    ]
    for frame in frames:
        frame.putpalette(palette("colour"))
    assert [length for _, length in read] == [50, 120, 300, 90]
    assert [picture.tobytes() for picture, _ in read] == [frame.convert("RGB").tobytes() for frame in frames]


def test_a_long_game_makes_a_bounded_gif():
    game = table.start(table.level(limit=100 * 3600))
    table.play(game, *["go 2", "go 1"] * MOST_BEATS)
    data = replay_gif(history_of(game), None, None)
    assert MOST_BEATS < Image.open(BytesIO(data)).n_frames <= 5 * MOST_BEATS and len(data) < 8_000_000


def test_the_command_writes_both_and_never_over_the_log(tmp_path):
    def replay(*options):
        return CliRunner().invoke(splinter, ["replay", str(tmp_path / "game.gif"), *map(str, options)])

    short_game().save_to(tmp_path / "game.gif")
    assert replay("--gif", tmp_path / "a.gif", "--html", tmp_path / "a.html", "--at", "0").exit_code == 0
    assert Image.open(tmp_path / "a.gif").n_frames > 1 and "The Test" in (tmp_path / "a.html").read_text(
        "utf-8"
    )
    assert "would be lost" in replay("--gif", tmp_path / "game.gif").stderr
    assert "should end in .html" in replay("--html", tmp_path / "a.txt").stderr


def test_fewer_steps_make_a_shorter_gif_with_the_same_ending():
    def ending(steps):
        gif = Image.open(BytesIO(replay_gif(history_of(short_game()), None, None, steps)))
        gif.seek(gif.n_frames - 1)
        return gif.n_frames, gif.convert("RGB").crop((800, 0, 1180, 330)).tobytes()

    (few, standings), (many, expected) = ending(2), ending(None)
    assert few < many
    assert standings == expected


def test_no_two_tokens_have_the_same_initials():
    game = table.start(table.level(), "Uma", "Umar", "Ursula")
    assert [player.initials for player in shoot(history_of(game), None, None, 5).cast] == ["Um", "Ua", "Ur"]


def test_a_film_calls_its_mode_by_its_title():
    game = table.start(table.arena("deathmatch-timed"), "Ann", "Bob")
    assert shoot(history_of(game), None, None, 10).mode == "Timed Deathmatch"
