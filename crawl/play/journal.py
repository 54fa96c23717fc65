"""Changes made in place, each with its inverse, so that undo costs only what it takes back."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec import Struct

K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound=Struct)


class Journal:
    def __init__(self) -> None:
        self._inverses: list[Callable[[], object]] = []

    @property
    def mark(self) -> int:
        return len(self._inverses)

    def rewind(self, mark: int) -> None:
        while len(self._inverses) > mark:
            self._inverses.pop()()

    def on_undo(self, inverse: Callable[[], object]) -> None:
        self._inverses.append(inverse)

    def edit(self, thing: S) -> S:
        """Call before assigning to a struct's fields. What the fields hold is replaced, never mutated."""
        self._inverses.append(partial(_restore, thing, thing.__copy__()))  # type: ignore[attr-defined]
        return thing

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        self.on_undo(partial(table.__setitem__, key, table[key]) if key in table else partial(table.pop, key))
        table[key] = value

    def remove(self, table: dict[K, V], key: K) -> None:
        if key in table:
            self.on_undo(partial(table.__setitem__, key, table.pop(key)))

    def append(self, things: list[V], thing: V) -> None:
        things.append(thing)
        self._inverses.append(things.pop)

    def add(self, members: set[K], member: K) -> None:
        if member not in members:
            members.add(member)
            self.on_undo(partial(members.remove, member))

    def discard(self, members: set[K], member: K) -> None:
        if member in members:
            members.remove(member)
            self.on_undo(partial(members.add, member))


def _restore(thing: Struct, before: Struct) -> None:
    for field in thing.__struct_fields__:
        setattr(thing, field, getattr(before, field))
