"""Makes programs of the examples in ops' descriptions, and has mlir-opt judge them."""

from __future__ import annotations

import re
import subprocess
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

_SPLIT = "// -----\n"
_STARTS = re.compile(r'\s*(?:%[\w%:, ]+=|"?[a-z_]\w*\.[\w.]+|[#!]\w+ =|return\b)')
_ALIAS = re.compile(r"\s*[#!]\w+ =")
_VALUE = re.compile(r"%[\w$.-]*\w")
_ERROR = re.compile(r"^(?:within split at )?<stdin>:(\d+)\b.*? error: (.*)", re.M)
_MISMATCH = re.compile(
    r"use of value '(%[^']+)' expects different type.*?: '(.+?)'( \(aka '(.+?)'\))? vs"
)
# No example uses this type, so mlir-opt complains of it and names the one that is due.
_UNTYPED = "i777"
_MOST_VALUES = 24


@dataclass(frozen=True, slots=True)
class Judge:
    program: str

    def _run(self, texts: Sequence[str], *flags: str) -> tuple[list[str], str]:
        done = subprocess.run(
            [self.program, "--split-input-file", *flags],
            input=_SPLIT.join(f"{text.rstrip()}\n" for text in texts),
            capture_output=True,
            text=True,
        )
        return done.stdout.split(_SPLIT) if done.returncode >= 0 else [], done.stderr

    def answers(self, texts: Sequence[str], *flags: str) -> list[tuple[str, str]]:
        """Return what it prints for each text, or else its first error."""
        outputs, said = self._run(texts, *flags) if texts else ([], "")
        if len(outputs) != len(texts):
            # It crashed, so find the text that did it.
            if len(texts) == 1:
                return [("", "crash")]
            half = len(texts) // 2
            return self.answers(texts[:half], *flags) + self.answers(
                texts[half:], *flags
            )
        # The line of the marker behind each text, which counts as the next one's.
        ends = list(accumulate(text.rstrip().count("\n") + 2 for text in texts))
        errors: dict[int, str] = {}
        for line, message in _ERROR.findall(said):
            errors.setdefault(bisect_right(ends, int(line)), message)
        return [(out.strip(), errors.get(i, "")) for i, out in enumerate(outputs)]

    def custom(self, texts: Sequence[str]) -> list[str]:
        return [output for output, _ in self.answers(texts)]

    def generic(self, texts: Sequence[str]) -> list[str]:
        return [output for output, _ in self.answers(texts, "--mlir-print-op-generic")]


@dataclass(slots=True)
class _Example:
    aliases: str
    statement: str
    types: dict[str, str] = field(default_factory=dict)

    def in_function(self, end: str = "return") -> str:
        arguments = ", ".join(f"{name}: {type}" for name, type in self.types.items())
        return f"{self.aliases}func.func @example({arguments}) {{\n{self.statement}\n{end}\n}}"


def _statements(description: str) -> Iterator[tuple[str, str]]:
    """Yield each statement of the fenced code, with the aliases defined in front of it."""
    for block in re.findall(r"```(?:mlir)? *\n(.*?)```", description, re.DOTALL):
        found, depth = [""], 0
        for line in block.splitlines():
            line = line.partition("//")[0].rstrip()
            if depth <= 0 and _STARTS.match(line) and not found[-1].endswith("=\n"):
                found.append("")
                depth = 0
            found[-1] += f"{line}\n" * bool(line)
            depth += sum(map(line.count, "({[")) - sum(map(line.count, ")}]"))
        aliases = ""
        for statement in found[1:]:
            if _ALIAS.match(statement):
                aliases += statement
            else:
                yield aliases, statement.rstrip()


def _free_values(statement: str) -> list[str]:
    results = re.findall(r"^\s*(%[\w%:, ]+)=", statement, re.MULTILINE)
    defined = set(_VALUE.findall(" ".join(results)))
    return [
        name for name in dict.fromkeys(_VALUE.findall(statement)) if name not in defined
    ]


def accepted_examples(
    dialect: str, descriptions: Iterable[str], judge: Judge
) -> list[str]:
    """Return a program for each statement of the dialect that mlir-opt accepts."""
    pending = [
        _Example(aliases, statement, dict.fromkeys(_free_values(statement), _UNTYPED))
        for aliases, statement in dict.fromkeys(
            each for text in descriptions for each in _statements(text)
        )
        if f"{dialect}." in statement
    ]
    accepted: list[str] = []
    refused: list[_Example] = []
    for _ in range(_MOST_VALUES):
        answers = judge.answers([example.in_function() for example in pending])
        tried, pending = pending, []
        for example, (output, error) in zip(tried, answers, strict=True):
            if output:
                accepted.append(example.in_function())
            else:
                (pending if _learn(example, error) else refused).append(example)
    # What cannot stand in a function's body may end it, or stand beside it.
    ending = judge.custom([example.in_function(end="") for example in refused])
    beside = judge.custom([example.aliases + example.statement for example in refused])
    for example, ends, stands in zip(refused, ending, beside, strict=True):
        if stands or ends:
            outside = example.aliases + example.statement
            accepted.append(outside if stands else example.in_function(end=""))
    return accepted


def _learn(example: _Example, error: str) -> bool:
    """Use an error to declare a value better; return whether it told anything new."""
    if match := _MISMATCH.match(error):
        if example.types.get(match[1]) == _UNTYPED:
            example.types[match[1]] = match[4] or match[2]
            return True
    elif match := re.search(
        r"(?:redefinition of SSA value|entry argument) '(%.+?)'", error
    ):
        return example.types.pop(match[1], None) is not None
    return False
