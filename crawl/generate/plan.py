"""The plan: which rooms a floor will have, before any has a place."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from crawl.content.entries import Size
from crawl.content.tables import RuleSection
from crawl.content.things import Share
from crawl.dice.streams import Dice

_LAST_ROOMS = 5  # which fill the gaps, so none is a hall or a gallery that would stick out

Length = Annotated[int, Meta(ge=1, le=20)]
Side = Annotated[int, Meta(ge=3, le=25)]
Copies = Annotated[int, Meta(ge=0, le=100)]


class Layout(RuleSection, frozen=True):
    section: ClassVar[str] = "layout"
    loops: Share
    dead_ends: Share
    spare_passages: Share
    spare_rooms: Share
    corridors: Annotated[tuple[Length, ...], Meta(min_length=1)]
    longest_loop: Length
    rooms_per_stairs: Annotated[int, Meta(ge=1)]
    sizes: dict[Size, Annotated[tuple[tuple[Side, Side], ...], Meta(min_length=1)]]
    single: dict[Size, Copies]
    wings: dict[Size, Copies]

    def __post_init__(self) -> None:
        if not any(self.single.values()):
            raise ValueError("`single` needs at least one piece")


class Piece(NamedTuple):
    """Rooms of one size that are placed together. A row lines the gallery dealt just before it."""

    form: Literal["single", "wings", "row"]
    size: Size
    radii: tuple[int, int]  # squares to each side of the middle one: along its length, then across
    rooms: int = 1


def plan_floor(rooms: int, rules: Layout, dice: Dice) -> list[Piece]:
    """Pieces that come to this many rooms. The first is the heart of the floor."""
    pieces = [piece_of(dice.pick(("hall", "hall", "round")), rules, dice, max if rooms > 12 else min)]
    if rooms > 12:
        pieces.append(piece_of("chamber", rules, dice)._replace(form="wings", rooms=2))
    left = rooms - sum(piece.rooms for piece in pieces)
    deck = _deal(rules, dice)
    while left:
        piece = next(deck)
        too_late = (
            left <= _LAST_ROOMS < rooms / 3 and piece.size in ("hall", "gallery") and rules.single["chamber"]
        )
        if (
            piece.rooms <= left
            and not too_late
            and (piece.form != "row" or (rooms > 12 and pieces[-1].size == "gallery"))
        ):
            pieces.append(piece)
            left -= piece.rooms
    return pieces


def piece_of(
    size: Size, rules: Layout, dice: Dice, choose: Callable[..., tuple[int, int]] | None = None
) -> Piece:
    """Of a usual size, unless `choose` takes the largest or the smallest of a few."""
    sizes = [dice.pick(rules.sizes[size]) for _ in range(4)]
    length, width = choose(sizes) if choose else sizes[0]
    if size == "round":
        length = width = max(5, length)  # a smaller circle has no room for its doors
    return Piece("single", size, (length // 2, width // 2))


def _deal(rules: Layout, dice: Dice) -> Iterator[Piece]:
    """A deck rather than dice, so that every floor has its halls, its cells and its galleries."""
    cards = [(size, 1) for size, copies in rules.single.items() for _ in range(copies)]
    cards += [(size, 2) for size, copies in rules.wings.items() for _ in range(copies)]
    while True:
        lined = False
        for size, rooms in dice.shuffled(cards):
            piece = piece_of(size, rules, dice)
            yield piece._replace(form="wings", rooms=2) if rooms == 2 else piece
            if size == "gallery" and not lined:
                lined = True
                yield Piece("row", "cell", (1, 1), dice.pick((3, 3, 4)))
