"""A game as an animated GIF, of bounded length and size however long the game."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import dist

from PIL import Image, ImageDraw

from crawl.level.model import Point
from crawl.play.history import History
from renderers.map.geometry import Box
from renderers.map.inks import GREY, VIVID, WHITE, Hue, palette
from renderers.replay import panel
from renderers.replay.beats import CREATURES, Beat, Figure, Leg, Sides
from renderers.replay.film import Film, shoot
from renderers.replay.gif_file import gif_file
from renderers.replay.painter import Painter, index
from renderers.replay.patches import Patch
from renderers.replay.tokens import creature_token, player_token, press
from renderers.table.lines import Line

MOST_BEATS = 110
_SIDE = 800  # pixels, of the map
_LARGEST_SQUARE = 32
_CROPPED_FROM = 72  # squares: on a larger floor, only the part where something happens is shown
_LEAST_STAY = 6  # beats on one floor, since every change of floor costs a whole picture
_STRIDES = 5  # frames to a walk
_FRESH_LEGS = 3  # of each trail, drawn bold
# In milliseconds.
_STRIDE, _BEAT, _A_LINE, _ALARM, _FIRST, _LAST = 50, 140, 100, 400, 1500, 5000


def replay_gif(history: History, until: int | None, sides: Sides, steps: int | None = None) -> bytes:
    film = shoot(history, until, sides, steps or MOST_BEATS)
    return gif_file(_frames(film, "GM's view" if sides is None else "Players' view"), palette("colour"))


class _Stage:
    """One floor: its picture so far, and the trails across it."""

    def __init__(self, film: Film, floor: int) -> None:
        self.film, self.floor = film, floor
        self.box = _framing(film, floor)
        self.scale = max(1, min(_LARGEST_SQUARE, _SIDE // max(self.box.width, self.box.height)))
        self.radius = max(11, min(15, round(self.scale * 0.8)))
        (left, top), scale = self.pixel((0, 0)), self.scale
        self.shown = Box.around([((x - left) / scale, (x - top) / scale) for x in (0, _SIDE)])
        self.painter = Painter({floor: self.shown}, self.scale)
        self.picture = Image.new("L", (_SIDE, _SIDE), index(WHITE))
        self.trails: dict[tuple[Point, ...], Hue] = {}
        self.fresh: dict[int, deque[Leg]] = {}

    def pixel(self, point: Point) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return (
            round(point[0] * self.scale) + (_SIDE - (left + right) * self.scale) // 2,
            round(point[1] * self.scale) + (_SIDE - (top + bottom) * self.scale) // 2,
        )

    def mend(self, patch: Patch) -> None:
        if patch.box.meets(self.shown):
            box = _overlap(patch.box, self.shown)
            self.picture.paste(self.painter.paint(patch._replace(box=box)), self.pixel(box[:2]))

    def tread(self, leg: Leg) -> None:
        self.trails[tuple(leg.path)] = self.film.cast[leg.who[0]].hue
        self.fresh.setdefault(leg.who[0], deque(maxlen=_FRESH_LEGS)).append(leg)

    def backdrop(self) -> Image.Image:
        frame = self.picture.copy()
        pen = ImageDraw.Draw(frame)
        for path, hue in self.trails.items():
            pen.line([self.pixel(point) for point in path], index(GREY, hue), 2)
        for leg in (leg for legs in self.fresh.values() for leg in legs):
            self.stroke(frame, leg.path, leg.who[0])
        return frame

    def stroke(self, frame: Image.Image, path: Sequence[Point], who: int) -> None:
        ink = index(VIVID, self.film.cast[who].hue)
        ImageDraw.Draw(frame).line([self.pixel(point) for point in path], ink, 4, "curve")

    def mark(self, frame: Image.Image, beat: Beat, stirred: Sequence[tuple[int, Box]]) -> None:
        """Box what has just shifted, and ring each fight."""
        pen = ImageDraw.Draw(frame)
        for box in (box for floor, box in stirred if floor == self.floor):
            (left, top), (right, bottom) = self.pixel(box[:2]), self.pixel(box[2:])
            pen.rounded_rectangle(
                (left - 9, top - 9, right + 9, bottom + 9), 12, None, index(VIVID, Hue.SHIFT), 5
            )
        for x, y in (self.pixel(at) for floor, at in beat.scene.fights if floor == self.floor):
            reach = 3.8 * self.radius
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), None, index(VIVID, Hue.DANGER), 5)

    def stand(self, frame: Image.Image, figure: Figure) -> None:
        if figure.who == CREATURES:
            token = creature_token(figure.heads, self.radius)
        else:
            token = player_token(self.film.cast[figure.who], self.radius, dead=figure.dead)
        (x, y), (dx, dy) = self.pixel(figure.at), figure.nudge
        press(frame, token, x + dx * self.radius, y + dy * self.radius)


def _framing(film: Film, floor: int) -> Box:
    whole = film.frames.get(floor, Box(0, 0, 1, 1))
    spots = [one.at for beat in film.beats for one in beat.scene.figures if one.floor == floor]
    spots += [point for beat in film.beats for leg in beat.legs if leg.floor == floor for point in leg.path]
    if not spots or max(whole.width, whole.height) <= _CROPPED_FROM:
        return whole
    return _overlap(Box.around(spots).grown(8), whole)


def _overlap(box: Box, other: Box) -> Box:
    return Box(*map(max, box[:2], other[:2]), *map(min, box[2:], other[2:]))


def _steadied(focus: Sequence[int]) -> list[int]:
    floors, stayed = [focus[0]], 0
    for place, floor in enumerate(focus[1:], 2):
        stayed += 1
        if floor != floors[-1] and (stayed >= _LEAST_STAY or place == len(focus)):
            floors.append(floor)
            stayed = 0
        else:
            floors.append(floors[-1])
    return floors


def _frames(film: Film, audience: str) -> Iterator[tuple[Image.Image, int]]:
    focus = _steadied(film.focus)
    stages = {floor: _Stage(film, floor) for floor in set(focus)}
    frame, feed = Image.new("L", (_SIDE + panel.WIDTH, _SIDE)), list[list[Line]]()
    for number, (beat, floor, change) in enumerate(zip(film.beats, focus, film.redrawings, strict=True)):
        stage = stages[floor]
        if number and floor == focus[number - 1]:
            for picture in _walking(stage, film.beats[number - 1], beat):
                frame.paste(picture)
                yield frame.copy(), _STRIDE
        for patch in (patch for patch in change.patches if patch.floor in stages):
            stages[patch.floor].mend(patch)
        for leg in (leg for leg in beat.legs if leg.floor in stages):
            stages[leg.floor].tread(leg)
        picture = stage.backdrop()
        stage.mark(picture, beat, change.stirred)
        for figure in (figure for figure in beat.scene.figures if figure.floor == floor):
            stage.stand(picture, figure)
        if news := panel.headlines(beat):
            feed.insert(0, news)
        where = audience if list(film.frames) == [1] else f"{audience} · Floor {floor}"
        frame.paste(picture)
        frame.paste(panel.draw_panel(film, beat, feed, where, _SIDE), (_SIDE, 0))
        urgent = bool(change.stirred) or any(line.tone in ("alarm", "heading") for line in news)
        pause = _BEAT + _A_LINE * len(news) + _ALARM * urgent
        yield frame.copy(), _LAST if number == len(focus) - 1 else pause if number else _FIRST


def _walking(stage: _Stage, before: Beat, beat: Beat) -> Iterator[Image.Image]:
    """The frames between two beats, in which tokens follow their trails."""
    paths: dict[int, list[Point]] = {}
    for leg in (leg for leg in beat.legs if leg.floor == stage.floor):
        for who in leg.who:
            paths.setdefault(who, []).extend(leg.path)
    if not paths:
        return
    backdrop, leaders = stage.backdrop(), {leg.who[0] for leg in beat.legs}
    for stride in range(1, _STRIDES):
        frame, share = backdrop.copy(), stride / _STRIDES
        walked = {who: _part_of(path, share) for who, path in paths.items()}
        for who in sorted(leaders & walked.keys()):
            stage.stroke(frame, walked[who], who)
        for figure in (figure for figure in before.scene.figures if figure.floor == stage.floor):
            stage.stand(frame, figure._replace(at=walked[figure.who][-1]) if figure.who in walked else figure)
        yield frame


def _part_of(path: Sequence[Point], share: float) -> list[Point]:
    marks = [0, *accumulate(dist(*step) for step in pairwise(path))]
    goal = share * marks[-1]
    passed = sum(mark < goal for mark in marks)
    if not passed:
        return [path[0]] * 2
    (x, y), (to_x, to_y) = path[passed - 1], path[passed]
    part = (goal - marks[passed - 1]) / (marks[passed] - marks[passed - 1])
    return [*path[:passed], (x + (to_x - x) * part, y + (to_y - y) * part)]
