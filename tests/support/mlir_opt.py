"""Asks MLIR, through one run of `iree-opt`, about many pieces of text."""

import subprocess

from opgen import ir

SEPARATOR = "// -----\n"


def mlir_prints(program, sources, *options):
    """Return what MLIR prints for each source, or "" for one that it refuses."""
    done = subprocess.run(
        [program, "--split-input-file", "--mlir-disable-threading", *options],
        input=SEPARATOR.join(source.rstrip() + "\n" for source in sources),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    answers = [answer.strip() for answer in done.stdout.split(SEPARATOR)]
    assert done.returncode in (0, 1) and len(answers) == len(sources), done.stderr[
        -999:
    ]
    return answers


def opgen_prints(source, **options):
    try:
        return ir.to_text(ir.parse(source, "<stdin>"), **options).strip()
    except ir.Error:
        return ""


def assert_agree(program, sources):
    """Hold both printed forms, or the refusal, against MLIR's. Return how many it took."""
    for generic in (False, True):
        answers = mlir_prints(program, sources, *["--mlir-print-op-generic"] * generic)
        for source, answer in zip(sources, answers, strict=True):
            assert opgen_prints(source, generic=generic) == answer, source
    return sum(map(bool, answers))
