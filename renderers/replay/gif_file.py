"""Writing a GIF frame by frame, each holding only the pixels that differ from the last.

Pillow's own writer keeps every frame in memory until the end.
"""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255  # an index that the map's palette leaves free
_IS_SAME = [255] + [0] * 255


def gif_file(frames: Iterable[tuple[Image.Image, int]], palette: list[int]) -> bytes:
    """Frames are indexes into the palette, in mode L, each with its length in milliseconds."""
    chunks: list[bytes] = []
    last = None
    for frame, length in frames:
        if last is None:
            box, change = (0, 0, *frame.size), frame.copy()
            first = frame.copy()
            first.putpalette(palette + [0] * (768 - len(palette)))
            chunks += GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0]
        else:
            difference = ImageChops.difference(frame, last)
            box = difference.getbbox() or (0, 0, 1, 1)
            change = frame.crop(box)
            change.paste(_UNCHANGED, mask=difference.crop(box).point(_IS_SAME))
        chunks += GifImagePlugin.getdata(
            change, box[:2], duration=length, disposal=1, transparency=_UNCHANGED
        )
        last = frame
    return b"".join(chunks) + b";"
