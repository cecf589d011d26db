"""`opgen opt` and the flags it shares with mlir-opt."""

import subprocess

import pytest

EMPTY = "module {\n}\n\n"
THREE_PARTS = "module @a {}\n// -----\nbad\n// -----\nmodule @b {}\n"


@pytest.mark.parametrize(
    "flags, text",
    [
        ("", ""),
        ("-", "module @a {}"),
        ("--mlir-print-op-generic", "module @a { module {} }"),
        ("-mlir-print-op-generic", "module {}"),
        ("--mlir-print-debuginfo", 'module {\n  module {} loc("layer")\n}'),
        ("--allow-unregistered-dialect", '"my.op"() {a = 1} : () -> ()'),
        ("", '"my.op"() : () -> ()'),
        ("--no-implicit-module", "module {}\nmodule {}"),
        ("--no-implicit-module --allow-unregistered-dialect", '"my.op"() : () -> ()'),
        ("--split-input-file", THREE_PARTS),
        ("--split-input-file --mlir-print-debuginfo", THREE_PARTS),
        ("--split-input-file", "module {}\n// -----\n"),
        ("--verify-diagnostics", "bad // expected-error {{bad}}"),
        ("--verify-diagnostics", "// expected-error @+2 {{bad}}\n\nbad"),
        ("--verify-diagnostics", "// expected-error@below {{bad}}\nbad"),
        ("--verify-diagnostics", "bad\n// expected-error @above {{bad}}"),
        ("--verify-diagnostics", "bad // expected-error-re {{b{{[a-c]}}d}}"),
        ("--verify-diagnostics", "bad // expected-error {{b[a-c]d}}"),
        ("--verify-diagnostics", "bad // expected-warning {{bad}}"),
        ("--verify-diagnostics", "// expected-error {{bad}}\nbad"),
        ("--verify-diagnostics", "module {} // expected-error {{bad}}"),
        (
            "--split-input-file --verify-diagnostics",
            THREE_PARTS.replace("bad", "// expected-error @+1 {{bad}}\nbad"),
        ),
    ],
)
def test_prints_and_exits_as_mlir_does(opgen, tool, flags, text):
    command = [tool("iree-opt"), *flags.split()]
    mlir = subprocess.run(command, input=text, capture_output=True, text=True)
    done = opgen("opt", *flags.split(), input=text)
    assert (done.returncode, done.stdout) == (mlir.returncode, mlir.stdout)


def test_an_error_in_a_later_part_has_its_line_in_the_file(opgen):
    lines = opgen("opt", "--split-input-file", input=THREE_PARTS).stderr.splitlines()
    assert lines[0].startswith("<stdin>:3:1: error: ")
    assert lines[1:] == ["bad", "^"]


def test_both_sides_of_a_wrong_expectation_are_reported(opgen):
    done = opgen("opt", "--verify-diagnostics", input="bad // expected-error {{zzz}}")
    assert "<stdin>:1:1: error: unexpected error: " in done.stderr
    assert '<stdin>:1:8: error: expected error "zzz" was not produced' in done.stderr


def test_a_bad_expectation_pattern_is_located(opgen):
    done = opgen("opt", "--verify-diagnostics", input="// expected-error-re {{{{(}}}}")
    assert done.stderr.startswith("<stdin>:1:4: error: bad regular expression")


def test_a_failed_run_keeps_the_earlier_output(opgen, write):
    output = write("out.mlir", "earlier")
    done = opgen("opt", "--split-input-file", "-o", output, input=THREE_PARTS)
    assert (done.returncode, output.read_text()) == (1, "earlier")


def test_writing_in_place_keeps_mode_and_link(opgen, write, tmp_path):
    file = write("a.mlir", "module {}")
    file.chmod(0o640)
    (tmp_path / "link.mlir").symlink_to(file)
    assert opgen("opt", "link.mlir", "-o", "link.mlir").returncode == 0
    assert (file.read_text(), file.stat().st_mode & 0o777) == (EMPTY, 0o640)
    assert sorted(f.name for f in tmp_path.iterdir()) == ["a.mlir", "link.mlir"]


def test_a_stream_is_written_to_and_not_replaced(opgen):
    assert opgen("opt", "-o", "/dev/stdout").stdout == EMPTY


def test_an_unwritable_output_is_named(opgen):
    done = opgen("opt", "-o", "absent/out.mlir")
    assert done.stderr == "absent/out.mlir: error: No such file or directory\n"


def test_loading_something_else_is_refused(opgen):
    done = opgen("opt", "--load", "absent/toy")
    assert done.returncode == 1
    assert "cannot load 'absent/toy'" in done.stderr
