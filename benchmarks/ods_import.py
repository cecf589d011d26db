"""Import every dialect in MLIR's include directory, and hold the result against mlir-opt.

Prints a Markdown table. Exits with 1 if a dialect does not import, generate or load.
"""

from __future__ import annotations

import argparse
import importlib
import pkgutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ods_examples import Judge, accepted_examples

from opgen import ir
from opgen.cli import main as opgen
from opgen.model.dialects import Dialect
from opgen.spec.source.schema import bundled_defs
from opgen.tablegen import prose
from opgen.tablegen.catalog import dialect_of
from opgen.tablegen.drafts import records_of
from opgen.tablegen.files import report
from opgen.tablegen.files.directory import write_directory
from opgen.tablegen.files.dumping import TableGenError, find_tblgen, read_dump
from opgen.tablegen.importing import import_dialect
from opgen.tablegen.records import Dump

COLUMNS = (
    "Ops",
    "Whole",
    "Plain",
    "Kept",
    "Examples",
    "Generic",
    "Without hook",
    "Custom",
    "Same text",
)


def find_dumps(include: Path) -> dict[str, list[Dump]]:
    """Return, for each dialect, files that hold all its ops, types and attributes between them."""
    files = [
        *(include / "mlir/Dialect").rglob("*.td"),
        include / "mlir/IR/BuiltinOps.td",
    ]
    tblgen, found = find_tblgen(), []
    for file in sorted(files):
        if file.name == "Passes.td" or "Interface" in file.name:
            continue
        try:
            dump = read_dump(file, [str(include)], tblgen)
        except TableGenError:
            # A fragment that only another file can include.
            continue
        records = [*dump.instances("Op"), *dump.instances("AttrOrTypeDef")]
        found.append(
            ({(dialect_of(r), r.text("opName") or r.name) for r in records}, dump)
        )
    dumps: dict[str, list[Dump]] = {}
    for dialect in {dialect for names, _ in found for dialect, _ in names}:
        shares = [
            ({n for d, n in names if d == dialect}, dump) for names, dump in found
        ]
        seen: set[str] = set()
        # Of equal shares the smallest dump wins, since it is the dialect's own file.
        for names, dump in sorted(shares, key=lambda s: (-len(s[0]), len(s[1].data))):
            if names - seen:
                dumps.setdefault(dialect, []).append(dump)
            seen |= names
    return dumps


def is_bundled(name: str) -> bool:
    return (bundled_defs() / name).is_dir()


def import_all(
    dumps: dict[str, list[Dump]], names: list[str], defs: Path
) -> dict[str, Dialect]:
    """Import the dialects, each after those whose types and attributes it can see."""
    done: dict[str, Dialect] = {}
    needs: dict[str, set[str]] = {}

    def visit(name: str) -> None:
        needs[name] = set()
        seen = {r.text("name") for d in dumps[name] for r in d.instances("Dialect")}
        for other in sorted(seen & dumps.keys()):
            if other not in needs and not is_bundled(other):
                visit(other)
            if other in done and not is_bundled(other):
                needs[name] |= {other, *needs[other]}
        print(f"importing {name}", file=sys.stderr)
        using = [defs / other for other in sorted(needs[name])]
        imported = import_dialect(dumps[name], name, using)
        write_directory(defs / name, imported.files, name)
        done[name] = imported.dialect

    for name in names:
        if name not in done:
            visit(name)
    return done


def generate(names: list[str], work: Path) -> None:
    """A dialect with a bundled name goes alone, so that the rest use the bundled one."""
    runs = [("generated", [name for name in names if not is_bundled(name)])]
    runs += [(f"generated_{name}", [name]) for name in names if is_bundled(name)]
    for output, group in runs:
        directories = [str(work / "defs" / name) for name in group]
        if group and opgen(["generate", *directories, "-o", str(work / output)]):
            sys.exit(1)


def load(package: Path) -> None:
    """Import every module, which loading a dialect puts off."""
    name = ir.load_dialect(package).package
    for module in pkgutil.iter_modules([str(package)]):
        importlib.import_module(f"{name}.{module.name}")


@contextmanager
def in_use(name: str, work: Path) -> Iterator[None]:
    if is_bundled(name):
        load(work / f"generated_{name}" / name)
    yield
    if is_bundled(name):
        ir.load_dialect(f"opgen.dialects.{name}")


def count_ops(dialect: Dialect, dumps: list[Dump]) -> Counter[str]:
    formats = {
        r.text("opName"): prose.format_of(r)
        for r in records_of(dialect.name, dumps, "Op")
    }
    plain = [
        op
        for op in dialect.ops
        if formats[op.mnemonic] and not prose.custom_directives(formats[op.mnemonic])
    ]
    return Counter(
        {
            "Ops": len(dialect.ops),
            "Whole": sum(report.state_of(op) == report.WHOLE for op in dialect.ops),
            "Plain": len(plain),
            "Kept": sum(bool(op.format) and not op.unported.syntax for op in plain),
        }
    )


def reprinted(text: str, generic: bool) -> str:
    try:
        return ir.to_text(ir.parse(text), generic=generic).strip()
    except ir.Error as error:
        return f"opgen: {error.message}"


def count_examples(
    dialect: Dialect, hooked: set[str], judge: Judge, failures: list[str]
) -> Counter[str]:
    """An example passes if mlir-opt finds the same IR in what opgen prints of it."""
    texts = accepted_examples(
        dialect.name, (op.description for op in dialect.ops), judge
    )
    generics, customs = judge.generic(texts), judge.custom(texts)
    ours = {
        "Generic": [reprinted(text, generic=True) for text in generics],
        "Custom": [reprinted(text, generic=False) for text in texts],
    }
    counts = Counter({"Examples": len(texts)})
    for column, printed in ours.items():
        for index, again in enumerate(judge.generic(printed)):
            if column == "Custom":
                if any(f'"{name}"(' in generics[index] for name in hooked):
                    continue
                counts["Without hook"] += 1
                counts["Same text"] += printed[index] == customs[index]
            # mlir-opt cannot read all that it prints, so its own text passes as it is.
            if generics[index] in (again, printed[index]):
                counts[column] += 1
            else:
                source = texts if column == "Custom" else generics
                failures.append(f"{column} form:\n{source[index]}\n{printed[index]}\n")
    return counts


def measure(
    dialects: dict[str, Dialect],
    dumps: dict[str, list[Dump]],
    work: Path,
    judge: Judge,
    failures: list[str],
) -> dict[str, Counter[str]]:
    for name in dialects:
        if not is_bundled(name):
            load(work / "generated" / name)
    rows = {}
    for name, dialect in sorted(dialects.items()):
        loaded = [
            d for d in dialects.values() if d is dialect or not is_bundled(d.name)
        ]
        hooked = {op.name for d in loaded for op in d.ops if op.unported.syntax}
        with in_use(name, work):
            rows[name] = count_ops(dialect, dumps[name])
            rows[name].update(count_examples(dialect, hooked, judge, failures))
    return rows


def print_table(rows: dict[str, Counter[str]]) -> None:
    print(f"| Dialect | {' | '.join(COLUMNS)} |\n| --- |{' --: |' * len(COLUMNS)}")
    total = sum(rows.values(), Counter[str]())
    for name, row in [*rows.items(), (f"**All {len(rows)}**", total)]:
        print(f"| {name} | {' | '.join(str(row[column]) for column in COLUMNS)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", metavar="DIALECT", help="default: all")
    parser.add_argument(
        "-I", dest="include", type=Path, default="/usr/lib/llvm-22/include"
    )
    parser.add_argument("--mlir-opt", default="mlir-opt-22", metavar="PROGRAM")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="work in this directory"
    )
    parser.add_argument("--failures", action="store_true", help="list failed examples")
    args = parser.parse_args()
    dumps = find_dumps(args.include)
    if unknown := set(args.dialects) - dumps.keys():
        parser.error(f"{args.include} has no dialect {min(unknown)}")
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        work = args.keep or Path(scratch)
        dialects = import_all(dumps, args.dialects or sorted(dumps), work / "defs")
        generate(list(dialects), work)
        rows = measure(dialects, dumps, work, Judge(args.mlir_opt), failures)
    if args.failures:
        print(*failures, sep="\n")
    print_table(rows)


if __name__ == "__main__":
    main()
