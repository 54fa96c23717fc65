"""The log on disk: JSON Lines, each ending in a hash of itself and all before it."""

import hashlib
import os
import re
from codecs import BOM_UTF8
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import msgspec

from crawl.errors import SplinterError
from crawl.files import check_format, read_bytes, replace_file, sole_writer
from crawl.level.file import loose_ends
from crawl.limits import MAX_GAME_FILE_MB
from crawl.play.entries import LOG_FORMAT, Entry, Header, entry_decoder

_SEALED = re.compile(rb',\s*"hash":\s*"([0-9a-f]{16})"\}$')
_OPENING = re.compile(rb'\s*\{\s*"log":\s*"splinter",\s*"format":\s*(\d+)')


class Log(NamedTuple):
    path: Path
    header: Header
    entries: list[Entry]
    lines: list[int]  # where each entry is in the file
    broken: int | None  # the first line whose hash is wrong
    torn: int  # the bytes of an unfinished last line, which was left out
    size: int  # of the part that is whole
    hash: str
    hashes: list[str]  # of each entry, and so of the game up to there


def is_log(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _OPENING.match(file.read(100).removeprefix(BOM_UTF8)) is not None
    except OSError:
        return False  # whoever reads it next will say why it cannot be read


def read_log(path: Path, *, check_hashes: bool = True) -> Log:
    """Read without changing the file. Damage is an error, but for a last line that was never finished."""
    data = read_bytes(path, MAX_GAME_FILE_MB)
    if not (opening := _OPENING.match(data.removeprefix(BOM_UTF8)[:100])):
        raise SplinterError(f"{path} is not a game log. `splinter run LEVEL --log FILE` makes one.")
    check_format(int(opening[1]), LOG_FORMAT, path)
    *lines, last = data.removeprefix(BOM_UTF8).split(b"\n")
    torn = len(last) if last.strip() and lines and not _SEALED.search(last.rstrip()[-40:]) else 0
    header, entries, numbers, hashes, broken, chain = None, [], [], [], None, ""
    for number, line in enumerate(lines if torn else [*lines, last], 1):
        if not (line := line.strip()):
            continue
        if not (seal := _SEALED.search(line, max(0, len(line) - 40))):
            raise damaged(path, number, "it is cut short")
        body = line[: seal.start()] + b"}"
        if seal[1].decode() != _hash(chain, body):
            if check_hashes:
                raise damaged(path, number, "it, or the line before it, is not what was written")
            broken = broken or number
        chain = seal[1].decode()
        try:
            if header is None:
                header = msgspec.json.decode(body, type=Header)
            else:
                entries.append(entry_decoder().decode(body))
                numbers.append(number)
                hashes.append(chain)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise damaged(path, number, str(error)) from error
    if header is None or not entries:
        raise damaged(path, 2, "the game's first line is missing")
    if problem := next(loose_ends(header.level), None):
        raise damaged(path, 1, problem)
    return Log(path, header, entries, numbers, broken, torn, len(data) - torn, chain, hashes)


def damaged(path: Path, line: int, problem: str) -> SplinterError:
    rescue = (
        f" Its first {line - 1} lines are whole: a copy with only those can be resumed." if line > 2 else ""
    )
    return SplinterError(
        f"{path} is damaged at line {line}: {problem}. The file has not been changed.{rescue}"
    )


class Writer:
    """Appends to a log. An entry is on disk when `append` returns, and is not there at all if it raises."""

    def __init__(self, path: Path, size: int, chain: str, torn: int = 0) -> None:
        self.path = path
        self._size, self._torn = size, torn
        self._chain = chain

    @classmethod
    def create(cls, path: Path, header: Header, entries: list[Entry]) -> "Writer":
        chain, lines = "", []
        records: list[Header | Entry] = [header, *entries]
        for record in records:
            line, chain = _seal(chain, record)
            lines.append(line)
        replace_file(path, data := b"".join(lines))
        return cls(path, len(data), chain)

    def append(self, entry: Entry) -> None:
        line, chain = _seal(self._chain, entry)
        try:
            with self.path.open("r+b", buffering=0) as file:
                if file.seek(0, os.SEEK_END) not in (self._size, self._size + self._torn):
                    raise SplinterError(
                        f"Another program has changed {self.path}, so that command has not happened. "
                        "Quit, and resume the game."
                    )
                file.truncate(self._size)  # drops a torn line
                file.seek(self._size - 1)
                line = line if file.read(1) == b"\n" else b"\n" + line
                try:
                    written = 0
                    while written < len(line):
                        written += file.write(line[written:])
                    os.fsync(file.fileno())
                except OSError:
                    file.truncate(self._size)
                    raise
        except OSError as error:
            raise SplinterError(
                f"Cannot write {self.path}: {error.strerror}. "
                "That command has not happened, and all before it are safe."
            ) from error
        self._size, self._torn = self._size + len(line), 0
        self._chain = chain


def locked(path: Path) -> AbstractContextManager[None]:
    return sole_writer(path, "is already being played in another window. Quit that one first.")


def _seal(chain: str, record: Header | Entry) -> tuple[bytes, str]:
    body = msgspec.json.encode(record)
    chain = _hash(chain, body)
    return body[:-1] + f',"hash":"{chain}"}}\n'.encode(), chain


def _hash(chain: str, body: bytes) -> str:
    return hashlib.sha256(chain.encode() + body).hexdigest()[:16]
