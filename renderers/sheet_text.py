"""A sheet in the terminal. Everything is Text, so that a name is never read as markup."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from crawl.english import one_line
from renderers.sheet_facts import STUN_NOTE, Cell, SheetFacts


def sheet_text(facts: SheetFacts) -> RenderableType:
    player = facts.player
    attributes = ", ".join(f"{name} {score} (+{bonus})" for name, score, bonus in facts.attributes())
    return Group(
        Text.assemble((one_line(player.name), "bold"), f", {player.origin} Player"),
        _notes({"Attributes": attributes, "On Earth": facts.earthside_line()} | facts.player_notes()),
        _notes(facts.porting_notes()),
        Text(),
        Text.assemble((one_line(facts.avatar.name), "bold"), ", Avatar"),
        _notes({"Bloodline": facts.allegiance(), "Gear": f"{facts.gear_line()}; {facts.load:g} stone"}),
        _shapes(facts),
        *_harmonics(facts),
    )


def _notes(notes: dict[str, str]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", min_width=16)
    grid.add_column(overflow="fold")
    for label, text in notes.items():
        grid.add_row(Text(label), Text(text))
    return Padding.indent(grid, 2)


def _shapes(facts: SheetFacts) -> Table:
    table = Table(box=box.HORIZONTALS, caption=STUN_NOTE, padding=0, min_width=78)
    for heading in ("", *(profile.shape_name for profile in facts.profiles)):
        table.add_column(Text(heading), overflow="fold")
    for rows in facts.shape_tables().values():
        for label, cells in rows:
            table.add_row(*(_cell(cell) for cell in (label, *cells)))
        table.add_section()
    return table


def _cell(cell: Cell) -> Text:
    aside = f" ({cell.aside})" if all(cell) else cell.aside
    return Text.assemble(cell.main, (aside, "dim"))


def _harmonics(facts: SheetFacts) -> Iterator[RenderableType]:
    for title, level, paragraphs in facts.harmonics:
        yield Text(f"\n{title} {level}", "bold")
        for name, terms, text in paragraphs:
            yield Padding.indent(Text.assemble(name and f"{name} ", (f"({terms}) ", "dim"), text), 2)
