"""The side of the animation: the title, the clock, the standings and the latest of the story."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from crawl.english import one_line
from crawl.gametime import clock
from renderers.map.canvas import Canvas
from renderers.map.inks import DARK, FLOOR, GREY, INK, PALE, STEPS, VIVID, Hue
from renderers.map.lettering import Words, halves
from renderers.replay.beats import Beat, Standing
from renderers.replay.film import Film
from renderers.replay.painter import index, indexes
from renderers.replay.tokens import player_token, press
from renderers.table.lines import Line

WIDTH = 380
_LEFT, _RIGHT = 26, WIDTH - 26
_SMALL_TITLE = 23
_ROW = 31
_MOST_ROWS = 10
_STORY_SIZE, _LEADING = 20, 25
_OLD_NEWS = 140  # a tone
_MOST_LINES = 3
_SPACE = re.compile(r" (?!GP\b)")  # a sum stays on a line with its unit
_WEIGHTS = {"alarm": 1, "heading": 2}
_STATUSES = {"out": ("home", Hue.LEAF), "dead": ("dead", Hue.DANGER), "benched": ("benched", Hue.PLAIN)}


def headlines(beat: Beat) -> list[Line]:
    """The few lines of a beat that most deserve the time to be read, in their order."""
    lines = [line for _, line in beat.lines if line.tone != "read"]
    weights = [(_WEIGHTS.get(line.tone, 0), not line.secret, place) for place, line in enumerate(lines)]
    return [lines[place] for place in sorted(place for *_, place in sorted(weights)[-_MOST_LINES:])]


def draw_panel(film: Film, beat: Beat, feed: Sequence[list[Line]], where: str, height: int) -> Image.Image:
    panel = Image.new("L", (WIDTH, height), index(FLOOR))
    pen = ImageDraw.Draw(panel)
    pen.line((0, 0, 0, height), index(PALE))
    _title(panel, film.title)
    _write(panel, Words(f"{film.mode} · {where}", 17, "", DARK).fitted(_RIGHT - _LEFT, 13), _LEFT, 73)
    _write(panel, Words(clock(beat.time - beat.time % 60), 52, "Bold"), _LEFT, 128)
    _write(panel, Words(f"of {clock(film.limit)}", 19, "", DARK), _RIGHT, 138, 1)
    pen.rectangle((_LEFT, 162, _RIGHT, 167), index(PALE))
    pen.rectangle((_LEFT, 162, _LEFT + (_RIGHT - _LEFT) * min(1, beat.time / film.limit), 167), index(INK))
    _write(panel, Words(film.unit, 15, "Semibold", DARK), _RIGHT, 192, 1)
    rows = beat.scene.standings
    for place, row in enumerate(rows[:_MOST_ROWS]):
        _standing(panel, film, row, 220 + place * _ROW)
    if len(rows) > _MOST_ROWS:
        _write(panel, Words(f"The first {_MOST_ROWS} of {len(rows)}", 15, "Semibold", DARK), _LEFT, 192)
    top = 220 + min(len(film.cast), _MOST_ROWS) * _ROW
    pen.line((_LEFT, top, _RIGHT, top), index(PALE))
    _story(panel, feed, top + 28, height - 18)
    return panel


def _title(panel: Image.Image, title: str) -> None:
    """On two lines, if it would have to be small on one."""
    whole, room = Words(title, 30, "Black"), _RIGHT - _LEFT
    if whole.width * _SMALL_TITLE <= room * whole.size:
        _write(panel, whole.fitted(room, 19), _LEFT, 42)
        return
    for row, line in enumerate(halves(title)):
        _write(panel, Words(line, _SMALL_TITLE, "Black").fitted(room, 17), _LEFT, 23 + 25 * row)


def _standing(panel: Image.Image, film: Film, row: Standing, y: int) -> None:
    player, dead = film.cast[row.who], row.status == "dead"
    press(panel, player_token(player, 12, dead=dead), _LEFT + 12, y)
    tone = VIVID if dead else INK
    _write(panel, Words(player.name, 20, "" if player.rival else "Bold", tone).fitted(150, 14), _LEFT + 34, y)
    if row.status in _STATUSES:
        word, hue = _STATUSES[row.status]
        _write(panel, Words(word, 16, "Semibold", VIVID, hue), _RIGHT - 76, y, 1)
    score = Words("?", 20, "", GREY) if row.score is None else Words(f"{row.score:,}", 20, "Semibold", tone)
    _write(panel, score.squeezed(70), _RIGHT, y, 1)


def _story(panel: Image.Image, feed: Sequence[list[Line]], y: int, bottom: int) -> None:
    """The latest news, and beneath it as much of the older as will fit, in grey."""
    for age, news in enumerate(feed):
        rows = [row for line in news for row in _wrapped(line)]
        if age and y + (len(rows) - 1) * _LEADING > bottom:
            return
        for row in rows[: (bottom - y) // _LEADING + 1]:
            _write(panel, row._replace(tone=_OLD_NEWS, hue=Hue.PLAIN) if age else row, _LEFT, y)
            y += _LEADING
        y += _LEADING // 2


def _wrapped(line: Line) -> Iterator[Words]:
    if line.tone in _WEIGHTS:
        row = Words("", _STORY_SIZE, "Bold" if line.tone == "heading" else "", VIVID, Hue.DANGER)
    else:
        row = Words("", _STORY_SIZE, "It", DARK) if line.secret else Words("", _STORY_SIZE)
    for word in _SPACE.split(one_line(line.text)):
        longer = row._replace(text=f"{row.text} {word}".lstrip())
        if row.text and longer.width > _RIGHT - _LEFT:
            yield row.fitted(_RIGHT - _LEFT, _STORY_SIZE)
            longer = row._replace(text=word)
        row = longer
    yield row.fitted(_RIGHT - _LEFT, _STORY_SIZE)


def _write(panel: Image.Image, words: Words, x: float, y: int, align: float = 0) -> None:
    picture, mask = _lettered(words)
    panel.paste(picture, (round(x - align * words.width) - 4, y - picture.height // 2), mask)


@lru_cache(maxsize=512)
def _lettered(words: Words) -> tuple[Image.Image, Image.Image]:
    canvas = Canvas((round(words.width) + 10, round(words.size * 1.6)), 1)
    canvas.tone.paste(FLOOR, (0, 0, *canvas.tone.size))
    words.write(canvas, (4, canvas.tone.height // 2))
    canvas.hue.paste(words.hue * STEPS, (0, 0, *canvas.tone.size))
    return indexes(canvas), canvas.tone.point(lambda tone: 255 * (tone < FLOOR - 6), "1")
