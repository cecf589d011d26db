"""The passes from dumps to specs that are sure to load.

The spec loader is the judge of what the language can say. What it refuses is taken out
and marked as unported, and the dialect is drafted again.
"""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opgen.backends.errors import FileError
from opgen.ir.support.errors import suggestion
from opgen.model.dialects import Dialect
from opgen.model.problems import Problem
from opgen.project.loading import load_dialects
from opgen.spec import SpecErrors

from .catalog import dialect_of
from .drafts import EVERYTHING, Draft, draft
from .files.dumping import is_dump_name
from .files.yaml_text import Document
from .records import Dump, Record

# The keys of an entry that can be given up one by one.
_PARTS = ("format", "where", "parent")


@dataclass(frozen=True, slots=True)
class Imported:
    # The text of each file, by its name.
    files: dict[str, str]
    dialect: Dialect
    # Other dialects that would have let more be carried over.
    wanted: tuple[str, ...]
    # What the specs cannot have at all: why, by its name in MLIR text.
    left_out: dict[str, str]


def import_dialect(
    dumps: Sequence[Dump], name: str | None = None, using: Sequence[Path] = ()
) -> Imported:
    """`using` holds the specs of dialects whose types and attributes the ops may name."""
    others = load_dialects(using)
    try:
        return _settled(_chosen(dumps, name), dumps, others)
    except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
        # A dump that llvm-tblgen did not make can hold anything, anywhere.
        if not any(is_dump_name(dump.file) for dump in dumps):
            raise
        cause = f"its records are not those of MLIR's ODS ({error!r})"
        raise FileError(dumps[0].file, cause) from None


def _chosen(dumps: Sequence[Dump], name: str | None) -> Record:
    dialects = {r.text("name"): r for d in dumps for r in d.instances("Dialect")}
    file = dumps[0].file
    if name is not None:
        if name not in dialects:
            hint = (
                suggestion(name, dialects)
                or f"; it has {', '.join(dialects) or 'none'}"
            )
            raise FileError(file, f"this has no dialect '{name}'{hint}")
        return dialects[name]
    own_files = {Path(dump.file).name for dump in dumps}
    for cls in ("Op", "AttrOrTypeDef"):
        records = [record for dump in dumps for record in dump.instances(cls)]
        direct = [r for r in records if Path(r.place[0]).name in own_files]
        names = sorted(set(map(dialect_of, direct or records)))
        if len(names) > 1:
            listed = ", ".join(names)
            raise FileError(
                file, f"this holds the dialects {listed}; choose with --dialect"
            )
        if names:
            return dialects[names[0]]
    raise FileError(
        file, "this defines no op, type or attribute; give the file that does"
    )


def _settled(
    dialect: Record, dumps: Sequence[Dump], others: Sequence[Dialect]
) -> Imported:
    others = [other for other in others if other.name != dialect.text("name")]
    refusals: dict[str, dict[str, str]] = {}
    while True:
        current = draft(dialect, dumps, others, refusals)
        documents = {name: Document(root) for name, root in current.files.items()}
        with tempfile.TemporaryDirectory() as scratch:
            directory = Path(scratch, "imported_")
            directory.mkdir()
            for name, document in documents.items():
                (directory / name).write_text(document.text, encoding="utf-8")
            try:
                loaded = load_dialects(
                    [*(other.directory for other in others), directory]
                )[-1]
            except SpecErrors as errors:
                _give_way(errors.problems, documents, current, refusals, dialect)
            else:
                texts = {name: document.text for name, document in documents.items()}
                return Imported(texts, loaded, current.wanted, current.left_out)


def _give_way(
    problems: Sequence[Problem],
    documents: dict[str, Document],
    current: Draft,
    refusals: dict[str, dict[str, str]],
    dialect: Record,
) -> None:
    """Add to `refusals`, or raise an error if nothing is left to give up."""
    found: list[tuple[Record, str, str]] = []
    for problem in problems:
        paths = documents[Path(problem.location.file).name].paths
        section, key, part = (*paths[problem.location.line - 1], "", "")[:3]
        is_part = section not in ("enums", "sets") and part in _PARTS
        part = part if is_part else "members"
        # The advice behind the semicolon is for someone who is writing a spec.
        cause = problem.message.partition("; ")[0]
        records = current.origins.get((section, key))
        if not records:
            raise dialect.error(f"cannot import '{key or section}': {cause}")
        found += [(record, part, cause) for record in records]
    # A refused definition changes what ops can say, so they wait for the next round.
    found = [each for each in found if not each[0].is_a("Op")] or found
    new = [each for each in found if each[1] not in refusals.get(each[0].name, ())]
    spent = {name for name, parts in refusals.items() if EVERYTHING in parts}
    for record, part, cause in new or [(r, EVERYTHING, why) for r, _, why in found]:
        if record.name in spent:
            raise record.error(f"cannot import '{record.name}': {cause}")
        refusals.setdefault(record.name, {}).setdefault(part, cause)
