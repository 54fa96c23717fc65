"""The secret part of each link. They are kept in the working folder, so a link outlives the server."""

import secrets
from pathlib import Path
from threading import Lock

import msgspec

from crawl.files import read_stored, replace_file

LINKS_FILE = ".splinter-links.json"
LINKS_FORMAT = 1
_TOKEN_BYTES = 16


class Seat(msgspec.Struct, frozen=True):
    """What one players' link may watch."""

    game: str
    side: str


class _Stored(msgspec.Struct):
    gm: str
    format: int = LINKS_FORMAT
    seats: dict[str, Seat] = {}


class Links:
    def __init__(self, root: Path) -> None:
        self._path, self._writing = root / LINKS_FILE, Lock()
        if self._path.is_file() and not self._path.is_symlink():
            self._stored = read_stored(
                self._path, _Stored, LINKS_FORMAT, "Delete it, and new links are made."
            )
        else:
            self._save(_Stored(secrets.token_urlsafe(_TOKEN_BYTES)))

    @property
    def gm(self) -> str:
        return self._stored.gm

    def is_gm(self, token: str) -> bool:
        return _same(token, self.gm)

    def seat(self, token: str) -> Seat | None:
        return next((seat for known, seat in self._stored.seats.items() if _same(token, known)), None)

    def token(self, seat: Seat) -> str:
        with self._writing:
            seats = self._stored.seats
            if seat not in seats.values():
                self._save(_Stored(self.gm, seats=seats | {secrets.token_urlsafe(_TOKEN_BYTES): seat}))
            return next(token for token, known in self._stored.seats.items() if known == seat)

    def forget(self, game: str) -> None:
        """A new game may take the name of a deleted one, but not its audience."""
        with self._writing:
            seats = {token: seat for token, seat in self._stored.seats.items() if seat.game != game}
            self._save(_Stored(self.gm, seats=seats))

    def _save(self, stored: _Stored) -> None:
        replace_file(self._path, msgspec.json.encode(stored))
        self._path.chmod(0o600)
        self._stored = stored


def _same(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())
