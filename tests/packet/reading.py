"""Reading a PDF back, as a viewer would."""

from functools import cache

import pypdfium2

from renderers.map.options import MapOptions
from renderers.packet.binding import level_packet
from tests.maps.samples import generated


def squashed(text):
    """Without spaces, since lines break anywhere."""
    return "".join(character for character in text if character.isalnum()).lower()


class Document:
    def __init__(self, data):
        self.pdf = pypdfium2.PdfDocument(data)
        self.texts = [page.get_textpage().get_text_range() for page in self.pdf]
        self.marks = {mark.get_title(): mark.get_dest().get_index() for mark in self.pdf.get_toc()}
        self.letters = squashed("".join(self.texts))

    def says(self, text):
        return squashed(text) in self.letters

    def picture(self, page, dpi=72):
        return self.pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")


def packet(level, **options):
    return Document(level_packet(level, MapOptions(**options)))


@cache
def default_packet(seed, paper="letter"):
    return packet(generated(seed), paper=paper)
