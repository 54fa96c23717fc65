"""How default levels print: `python -m tests.benchmarks.paper [LEVELS]`. Paper is Letter and A4 in turn."""

import sys
from collections import Counter, defaultdict
from statistics import median

from PIL import ImageStat
from pypdfium2.raw import FPDFText_GetFontSize

from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from renderers.map.glyphs import prop_glyphs
from renderers.map.options import MapOptions
from renderers.map.pages import lay_out, page_notes
from tests.maps.overlaps import overlaps
from tests.maps.samples import gm, pictures
from tests.packet.reading import packet


def key_size(document):
    """The commonest size of type on a page in the middle of the key."""
    text = document.pdf[document.marks["Rooms"] + 2].get_textpage()
    sizes = Counter(FPDFText_GetFontSize(text, place) for place in range(text.count_chars()))
    return sizes.most_common(1)[0][0]


def measures(level, paper):
    view, options = gm(level), MapOptions(paper, style="ink")
    document, pages = packet(level, paper=paper), lay_out(view, options)
    greys = [picture.convert("L") for picture in pictures(view, options)]
    return {
        "packet: pages": len(document.pdf),
        "packet: the key's type, pt": key_size(document),
        "map: pages": len(pages),
        "map: ink, % of the page": max(100 - ImageStat.Stat(grey).mean[0] / 2.55 for grey in greys),
        "map: smallest room number, pt": min(
            words.size * page.sheet.square for page in pages for words, _ in page_notes(page).numbers
        ),
        "map: labels that cover something": sum(len(overlaps(page)) for page in pages),
        "map: props": sum(len(room.props) for room in view.rooms),
    }


def main(levels):
    figures, kinds = defaultdict(list), set()
    for number in range(levels):
        level = generate_level(Recipe(seed=f"paper-{number}"))
        kinds |= {prop.kind for room in level.rooms for prop in room.props}
        for name, figure in measures(level, ("letter", "a4")[number % 2]).items():
            figures[name].append(figure)
    print(f"{f'{levels} levels':36} least median   most")
    for name, values in figures.items():
        print(f"{name:35}{min(values):7.1f}{median(values):7.1f}{max(values):7.1f}")
    drawn = {kind.rstrip("-012345") for kind in prop_glyphs()} - {"unknown"}
    print(f"{len(kinds)} kinds of prop were placed, of the {len(drawn)} that can be drawn.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
