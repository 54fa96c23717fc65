"""The map renderer's PNG files in a PDF. Their compressed pixels are copied across, never drawn again."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from io import BytesIO

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from renderers.pen import Box

_SIGNATURE = 8  # bytes


class Picture:
    """A PNG of one byte a pixel with a palette, which PDF's own PNG predictor can read as it is."""

    def __init__(self, png: bytes) -> None:
        self._chunks: dict[bytes, bytearray] = defaultdict(bytearray)
        place = _SIGNATURE
        while place < len(png):
            length, kind = struct.unpack_from(">I4s", png, place)
            self._chunks[kind] += png[place + 8 : place + 8 + length]
            place += length + 12
        self.width, self.height = struct.unpack_from(">II", self._chunks[b"IHDR"])
        self._name = sha256(png).hexdigest()[:16]

    def draw(self, canvas: Canvas, box: Box, clip: Box | None = None) -> None:
        """Stretch it over the box. However often it is drawn, the file holds it once."""
        if not canvas.hasForm(self._name):
            canvas._doc.addForm(self._name, self._stream())  # type: ignore[attr-defined]
        canvas.saveState()
        if clip:
            path = canvas.beginPath()
            path.rect(clip.left, clip.bottom, clip.width, clip.height)
            canvas.clipPath(path, stroke=0)
        canvas.transform(box.width, 0, 0, box.height, box.left, box.bottom)
        canvas.doForm(self._name)
        canvas.restoreState()

    def _stream(self) -> PDFStream:
        palette = self._chunks[b"PLTE"]
        entries = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": self.width,
            "Height": self.height,
            "BitsPerComponent": 8,
            "ColorSpace": f"[/Indexed /DeviceRGB {len(palette) // 3 - 1} <{palette.hex()}>]",
            "Filter": "/FlateDecode",
            "DecodeParms": f"<< /Predictor 15 /Columns {self.width} >>",
        }
        return PDFStream(PDFDictionary(entries), bytes(self._chunks[b"IDAT"]))


def picture_page(canvas: Canvas, png: bytes, dpi: int) -> Box:
    """Make the current page the picture's own size, and fill it."""
    picture = Picture(png)
    page = Box(0, 0, picture.width * 72 / dpi, picture.height * 72 / dpi)
    canvas.setPageSize((page.width, page.height))
    picture.draw(canvas, page)
    return page


def pictures_pdf(pngs: Iterable[bytes], dpi: int, title: str) -> bytes:
    """A page for each picture. It asks to be printed at its true size."""
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    for png in pngs:
        picture_page(canvas, png, dpi)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
