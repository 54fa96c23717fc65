"""The working folder: the only place that the screen reads or writes."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from crawl.errors import SplinterError
from crawl.files import numbered

_DEEPEST = 3  # folders, so that starting in a home folder does not mean searching a whole disk
_MOST_FOLDERS = 2000

Stamp = tuple[int, int, int]


def stamp(path: Path) -> Stamp:
    """It changes whenever the file does."""
    try:
        facts = path.stat()
    except OSError as error:
        raise SplinterError(f"Cannot read {path}: {error.strerror}.") from error
    return facts.st_size, facts.st_mtime_ns, facts.st_ino


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path(self, name: str) -> Path:
        """A file that a page has named. No link or `..` leads outside, or to a hidden file."""
        refusal = SplinterError(f"{name!r} is not a file in the working folder.")
        try:
            path = (self.root / name).resolve()
            is_folder = path.is_dir()
        except (OSError, ValueError, RuntimeError) as error:
            raise refusal from error
        if is_folder or not path.is_relative_to(self.root):
            raise refusal
        if any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise refusal
        return path

    def checked(self, path: Path) -> Path:
        """A file that goes with one that a page has named, and may not lead outside either."""
        return self.path(self.name(path))

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def shortened(self, message: str) -> str:
        """With files named as the pages name them."""
        return message.replace(f"{self.root}{os.sep}", "")

    def files(self, suffix: str) -> list[Path]:
        """The newest first."""
        found = (
            path
            for path in self._everything()
            if path.suffix == suffix and not path.is_symlink() and path.is_file()
        )
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def unused(self, name: str) -> str:
        """The name or, if that is taken, the same with a number."""
        return self.name(next(path for path in numbered(self.path(name)) if not os.path.lexists(path)))

    def _everything(self) -> Iterator[Path]:
        for place, folders, files in islice(os.walk(self.root), _MOST_FOLDERS):
            deep = len(Path(place).relative_to(self.root).parts) >= _DEEPEST
            folders[:] = [] if deep else sorted(name for name in folders if not name.startswith("."))
            yield from (Path(place, name) for name in files if not name.startswith("."))
