"""Tokens for the animation. Lengths are pixels."""

from functools import lru_cache

from PIL import Image

from renderers.map.canvas import Canvas, Stroke
from renderers.map.geometry import arc
from renderers.map.inks import DARK, GREY, INK, PALE, STEPS, VIVID, WHITE, Hue
from renderers.map.lettering import Words
from renderers.replay.film import Player
from renderers.replay.painter import indexes

Sprite = tuple[Image.Image, Image.Image]  # palette indexes, and a mask


@lru_cache(maxsize=256)
def player_token(player: Player, radius: int, *, dead: bool = False) -> Sprite:
    """A PC is solid, a rival hollow, and the dead are grey and struck through."""
    if dead:
        slash = Stroke([(-0.62, 0.62), (0.62, -0.62)], line=DARK, weight=0.12)
        return _token(player.initials, radius, Hue.PLAIN, GREY, PALE, DARK, [slash])
    if player.rival:
        return _token(player.initials, radius, player.hue, VIVID, WHITE, DARK, [])
    return _token(player.initials, radius, player.hue, VIVID, VIVID, WHITE, [])


@lru_cache(maxsize=32)
def creature_token(heads: int, radius: int) -> Sprite:
    return _token(f"×{heads}", radius, Hue.PLAIN, INK, INK, WHITE, [])


def _token(text: str, radius: int, hue: Hue, rim: int, fill: int, ink: int, over: list[Stroke]) -> Sprite:
    side = 2 * radius + 4
    canvas = Canvas((side, side), radius, (-side / 2 / radius,) * 2)
    canvas.draw([Stroke(arc(0, 0, 1), rim, None), Stroke(arc(0, 0, 0.8), fill, None), *over], hue)
    Words(text, 1.08, "Bold", ink, hue).squeezed(1.4).write(canvas, (0, 0), 0.5)
    canvas.hue.paste(hue * STEPS, (0, 0, side, side))
    mask = Canvas((side, side), radius, (-side / 2 / radius,) * 2)
    mask.draw([Stroke(arc(0, 0, 1 + 1.4 / radius), INK, None)])
    return indexes(canvas), mask.tone.point([255] * 128 + [0] * 128, "1")


def press(frame: Image.Image, sprite: Sprite, x: float, y: float) -> None:
    picture, mask = sprite
    frame.paste(picture, (round(x - picture.width / 2), round(y - picture.height / 2)), mask)
