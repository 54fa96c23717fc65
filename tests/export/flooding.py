"""An independent check of walls: draw them thinly, pour light in, and see where it goes."""

from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

SCALE = 12  # pixels to the square


def uvtt_segments(document):
    """Walls and doors, in squares."""
    lines = [[(point["x"], point["y"]) for point in line] for line in document["line_of_sight"]]
    doors = [tuple((point["x"], point["y"]) for point in portal["bounds"]) for portal in document["portals"]]
    return [segment for line in lines for segment in pairwise(line)], doors


def foundry_segments(scene):
    size, walls, doors = scene["grid"]["size"], [], []
    for wall in scene["walls"]:
        x, y, to_x, to_y = (value / size for value in wall["c"])
        (doors if wall["door"] else walls).append(((x, y), (to_x, to_y)))
    return walls, doors


def regions(segments, size, points):
    """The points' keys in groups that light can pass between. The group that reaches the edge holds None."""
    picture = Image.new("L", (size[0] * SCALE, size[1] * SCALE))
    pen = ImageDraw.Draw(picture)
    for segment in segments:
        pen.line([(round(x * SCALE), round(y * SCALE)) for x, y in segment], 1)
    width, pixels, groups = picture.width, bytearray(picture.tobytes()), {}
    for key, (x, y) in {None: (0, 0), **points}.items():
        start = int(y * SCALE) * width + int(x * SCALE)
        assert pixels[start] != 1, f"{key} is on a wall"
        if not pixels[start]:
            _flood(pixels, width, start, len(groups) + 2)
        groups.setdefault(pixels[start], set()).add(key)
    return {frozenset(group) for group in groups.values()}


def _flood(pixels, width, start, colour):
    """A row at a time, since Pillow's own fill goes pixel by pixel."""
    waiting = [start]
    while waiting:
        at = waiting.pop()
        if pixels[at]:
            continue
        row = at - at % width
        left = max(row, pixels.rfind(1, row, at) + 1)
        right = wall if (wall := pixels.find(1, at, row + width)) >= 0 else row + width
        pixels[left:right] = bytes([colour]) * (right - left)
        for low, high in ((left - width, right - width), (left + width, right + width)):
            while 0 <= low < high and (low := pixels.find(0, low, high)) >= 0:
                waiting.append(low)
                low = pixels.find(1, low, high)


def differ(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox() is not None
