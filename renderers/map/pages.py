"""A view as PNG files."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image, ImageDraw

from crawl.level.view import View
from renderers.map.options import PAPER_INCHES, MapOptions


def map_pages(view: View, options: MapOptions, floor: int | None = None) -> Iterator[bytes]:
    """One PNG file for each floor."""
    for number in [floor] if floor else sorted({room.floor for room in view.rooms}):
        rooms = {room.id: room for room in view.rooms if room.floor == number}
        cells = [cell for room in rooms.values() for cell in room.cells]
        cells += [cell for way in view.passages if way.a in rooms for cell in way.cells]
        xs, ys = zip(*cells, strict=True)
        width = options.width or round(PAPER_INCHES[options.paper][0] * options.dpi)
        scale = width / (max(max(xs) - min(xs), max(ys) - min(ys)) + 3)
        image = Image.new("L", (width, width), 128)
        draw = ImageDraw.Draw(image)
        for x, y in cells:
            left, top = (x - min(xs) + 1) * scale, (y - min(ys) + 1) * scale
            draw.rectangle((left, top, left + scale, top + scale), 255)
        file = BytesIO()
        image.save(file, "PNG", dpi=(options.dpi, options.dpi))
        yield file.getvalue()
