"""TableGen's records, as `llvm-tblgen --dump-json` lists them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from opgen.backends.errors import FileError


@dataclass(frozen=True, slots=True, eq=False)
class Dump:
    """All the records that one file defines or includes."""

    file: str
    data: dict[str, Any]

    def instances(self, cls: str) -> list[Record]:
        """Return the records of a class, in the order of their source."""
        found = [Record(self, name) for name in self.data["!instanceof"].get(cls, ())]
        return sorted(found, key=lambda record: record.place)


@dataclass(frozen=True, slots=True)
class Record:
    """One `def`. A field that it lacks or leaves unset reads as empty."""

    dump: Dump
    name: str

    def _field(self, name: str) -> Any:
        return self.dump.data[self.name].get(name)

    @property
    def classes(self) -> list[str]:
        """Its classes, each after those that it derives from."""
        return list(self._field("!superclasses"))

    @property
    def is_anonymous(self) -> bool:
        return bool(self._field("!anonymous"))

    @property
    def title(self) -> str:
        """Its name, or that of its class if it has none."""
        return self.classes[-1] if self.is_anonymous else self.name

    @property
    def place(self) -> tuple[str, int]:
        file, _, line = (self._field("!locs") or [":0"])[-1].rpartition(":")
        return file or self.dump.file, int(line)

    def is_a(self, *classes: str) -> bool:
        return not set(classes).isdisjoint(self._field("!superclasses"))

    def has(self, field: str) -> bool:
        return self._field(field) is not None

    def text(self, field: str) -> str:
        value = self._field(field)
        return value if isinstance(value, str) else ""

    def texts(self, field: str) -> list[str]:
        return list(self._field(field) or ())

    def number(self, field: str) -> int:
        value = self._field(field)
        return value if isinstance(value, int) else 0

    def find(self, field: str) -> Record | None:
        value = self._field(field)
        return Record(self.dump, value["def"]) if isinstance(value, dict) else None

    def get(self, field: str) -> Record:
        found = self.find(field)
        if found is None:
            raise self.error(f"'{self.name}' has no '{field}'; set it")
        return found

    def each(self, field: str) -> list[Record]:
        return [Record(self.dump, item["def"]) for item in self._field(field) or ()]

    def arguments(self, field: str) -> Iterator[tuple[str, Record | str]]:
        """Yield the names and values of a dag. An unnamed value has an empty name."""
        for value, name in (self._field(field) or {"args": ()})["args"]:
            if isinstance(value, str):
                yield name or "", value
            elif isinstance(value, dict) and "def" in value:
                yield name or "", Record(self.dump, value["def"])
            else:
                raise self.error(f"'{name}' in the {field} of '{self.name}' is no def")

    def members(self, field: str) -> Iterator[tuple[str, Record]]:
        """Like `arguments`, for constraints, which `Arg` and `Res` may wrap."""
        for name, value in self.arguments(field):
            if isinstance(value, str):
                raise self.error(f"'{name}' in the {field} of '{self.name}' is no def")
            yield name, value.get("constraint") if value.is_a("OpVariable") else value

    def error(self, message: str) -> FileError:
        file, line = self.place
        return FileError(file, message, line)
