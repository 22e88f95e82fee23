"""The folder of saved files. Trouble with it never stops a game: it is reported, and the save is tried again."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from _cardkit.errors import NewerFormatError
from _cardkit.storage.json_format import MAX_JSON
from _cardkit.storage.text_files import open_bytes, read_whole, write_atomically

T = TypeVar("T")

LOCK_SECONDS = 3


class Home:
    """One game's folder. `notices` is what the player must be told, and `unsaved` what is not yet on disk."""

    def __init__(self, package: str) -> None:
        chosen = os.environ.get(f"{package.upper()}_HOME")
        self.package = package
        self.folder = Path(os.path.expanduser(chosen)).absolute() if chosen else user_data_path(package, False)
        self.records = self.folder / "records"
        self.notices: list[str] = []
        self.unsaved: dict[Path, Callable[[], None]] = {}  # each with the call that tries again
        self._table: FileLock | None = None

    def tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def lock(self, name: str) -> FileLock:
        """A lock shared with other running games. The system frees it when its process dies."""
        (self.folder / "locks").mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "locks" / name, timeout=LOCK_SECONDS, thread_local=False)

    def claim_table(self, kind: str, waiting: Iterable[str]) -> str:
        """The name of a table that no other running game has: one of those `waiting`, if it can be."""
        self._leave_table()
        with suppress(OSError):
            for name in chain(waiting, (f"{kind}-{number}" for number in count(1))):
                with suppress(Timeout):
                    lock = self.lock(name)
                    lock.acquire(blocking=False)
                    self._table = lock
                    return name
        return f"{kind}-{int.from_bytes(os.urandom(4))}"

    def keep_record(self, name: str, text: str) -> None:
        path = self.records / f"{name}.txt"
        try:
            self.records.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
        except OSError as error:
            self.unsaved[path] = lambda: self.keep_record(name, text)
            self.tell(f"Records cannot be saved in {self.records}: {error.strerror}.")
        else:
            self.unsaved.pop(path, None)

    def retry(self) -> None:
        for save in list(self.unsaved.values()):
            save()

    def close(self) -> None:
        self.retry()
        self._leave_table()

    def _leave_table(self) -> None:
        if self._table:
            self._table.release()
            self._table = None


class SavedFile(Generic[T]):
    """A value that several running games may change. Each change is applied, under a lock, to what the file holds."""

    def __init__(self, home: Home, name: str, fresh: T, read: Callable[[str], T], write: Callable[[T], str]) -> None:
        self.home, self.path = home, home.folder / name
        self._fresh, self._read, self._write = fresh, read, write
        self._pending: list[Callable[[T], T]] = []
        self.value = self._stored = fresh
        with suppress(OSError, ValueError):  # a folder that cannot be locked can still be read
            self.value = self._stored = self._load()
        self.sync()

    def update(self, change: Callable[[T], T]) -> None:
        self._pending.append(change)
        self.value = change(self.value)
        self.sync()

    def sync(self) -> None:
        """Take in other games' changes, and write this one's."""
        try:
            with self.home.lock(self.path.stem):
                value = self._stored = self._load_or_set_aside()
                for change in self._pending:
                    value = change(value)
                if self._pending:
                    write_atomically(self.path, self._write(value) + "\n")
        except NewerFormatError as error:
            self._fail(
                f"{self.path} is from a newer release: {error}. It is kept as it is, and nothing is saved in it."
            )
        except OSError as error:
            cause = error.strerror or "another game has it locked"
            self._fail(f"{self.path} cannot be saved: {cause}. It is kept as it was, and each move tries again.")
        else:
            self.value = self._stored = value
            self._pending.clear()
            self.home.unsaved.pop(self.path, None)

    def _fail(self, notice: str) -> None:
        self.home.tell(notice)
        if self._pending:
            self.home.unsaved[self.path] = self.sync

    def _load(self) -> T:
        try:
            with open_bytes(self.path) as stream:
                return self._read(read_whole(stream, MAX_JSON))
        except FileNotFoundError:
            return self._fresh

    def _load_or_set_aside(self) -> T:
        try:
            return self._load()
        except NewerFormatError:
            raise
        except ValueError as error:
            names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
            kept = self.path.rename(next(path for path in names if not os.path.lexists(path)))
            self.home.tell(f"{self.path} is damaged: {error}. It is kept as {kept.name}, and a new one is started.")
            known = self._stored
            self._pending.insert(0, lambda found: known if found is self._fresh else found)
            return known
