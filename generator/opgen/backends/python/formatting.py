"""Runs black over a module piece by piece, so that only changed pieces cost time."""

from __future__ import annotations

import gc
import os
import re
import signal
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

# Black lays out a definition without regard to its neighbours.
_DEFINITION = re.compile(r"^(?:[#@].*\n)*(?:class|def) ", re.M)
_METHOD = re.compile(r"^(?:    [#@].*\n)*    def ", re.M)
_ANY_CLASS = "class _:\n"

# Below this many characters, starting processes costs more than it saves.
_WORTH_SHARING = 30_000
_MOST_WORKERS = 8
_BATCH = 16


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def formatter_version() -> str:
    """Pieces that were formatted by another version are of no use."""
    return _digest(version("black") + Path(__file__).read_text(encoding="utf-8"))


class Formatter:
    """`known` maps the digest of a piece to its formatted text."""

    def __init__(self, known: dict[str, str]) -> None:
        self.known = known
        self.used: dict[str, str] = {}
        self._groups: dict[str, list[list[str]]] = {}

    def prepare(self, modules: Sequence[str], progress: Callable[[str], None]) -> None:
        """Format the new pieces of all these modules, on every core."""
        self._groups = {module: _split(module) for module in modules}
        pieces = (p for groups in self._groups.values() for g in groups for p in g)
        new = [p for p in dict.fromkeys(pieces) if _digest(p) not in self.known]
        for index, text in enumerate(_format_all(new)):
            progress(f"formatting: {100 * index // len(new)}%")
            if index % _BATCH == _BATCH - 1:
                # The caller may have paused the collector, and black's trees are cycles.
                gc.collect(0)
            if text is not None:
                self.known[_digest(new[index])] = text

    def format(self, module: str) -> str:
        """Return a module that `prepare` has seen, as black would print it."""
        groups = [[_digest(piece) for piece in group] for group in self._groups[module]]
        if not all(key in self.known for group in groups for key in group):
            # A cut fell inside a string, so some piece is not Python.
            return format_python(module)
        self.used.update((key, self.known[key]) for group in groups for key in group)
        return "\n\n".join(
            "\n".join(self.known[key] for key in group).replace("\n" + _ANY_CLASS, "\n")
            for group in groups
        )


def format_python(text: str) -> str:
    from black import format_str
    from black.mode import Mode, TargetVersion

    return format_str(text, mode=Mode(target_versions={TargetVersion.PY311}))


def _split(module: str) -> list[list[str]]:
    """Return the definitions of a module, each as a list of pieces of valid Python.

    Many ops have methods in common, so a class is cut before each of its methods.
    """
    groups = []
    for definition in _cut(module, _DEFINITION):
        head, *methods = _cut(definition, _METHOD)
        is_plain_class = re.search(
            r"^class .*:\n+    \S", head, re.M
        ) and not re.search(r"^\S", "".join(methods), re.M)
        if is_plain_class:
            groups.append([head, *(_ANY_CLASS + method for method in methods)])
        else:
            groups.append([definition])
    return groups


def _cut(text: str, start: re.Pattern[str]) -> list[str]:
    cuts = [0, *(found.start() for found in start.finditer(text)), len(text)]
    parts = (text[a:b] for a, b in zip(cuts, cuts[1:], strict=False))
    return [part.rstrip() + "\n" for part in parts if part.strip()] or [""]


def _format_all(pieces: list[str]) -> Iterator[str | None]:
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    if workers == 1 or sum(map(len, pieces)) < _WORTH_SHARING:
        yield from map(_format_piece, pieces)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Forked workers then start with black loaded.
    format_python("")
    try:
        pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    except (OSError, NotImplementedError):
        # Some sandboxes have no semaphores.
        yield from map(_format_piece, pieces)
        return
    try:
        yield from pool.map(_format_piece, pieces, chunksize=_BATCH)
    except BrokenExecutor:
        raise OSError("a process that was formatting the output was killed") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _format_piece(piece: str) -> str | None:
    try:
        return format_python(piece)
    except ValueError:
        return None


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        parent = parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    gc.enable()
    Thread(target=follow_parent, daemon=True).start()
