"""Starts the process that will check examples, so that it is ready when they are."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO


class Runner:
    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        self._process, self._log = process, log

    def start(self, request: Path) -> None:
        assert self._process.stdin is not None
        # If it has died, `wait` says why.
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pipe.write(bytes(request))

    def wait(self) -> tuple[int, str]:
        """Return its exit status, and the last line that it printed."""
        status = self._process.wait()
        self._log.seek(0)
        return (
            status,
            self._log.read().decode(errors="replace").strip().rpartition("\n")[2],
        )

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def waiting_runner() -> Iterator[Runner]:
    command = [sys.executable, "-BP", "-m", f"{__package__}.runner"]
    with (
        TemporaryFile() as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log
        ) as process,
    ):
        runner = Runner(process, log)
        try:
            yield runner
        finally:
            runner.stop()
