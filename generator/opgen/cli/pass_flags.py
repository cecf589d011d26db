"""The flags of `opgen opt` that name passes, which are known only once dialects load."""

from __future__ import annotations

import argparse
import re
import sys
from typing import TYPE_CHECKING

from opgen import ir
from opgen.ir.support.errors import suggestion

if TYPE_CHECKING:
    from opgen.passes.declared import Option

_FLAG = re.compile(r"--?[A-Za-z_][\w.-]*")
_BRACED = re.compile(r"(--[\w.-]+)\{(.*)\}")
_HELP = ("-h", "--help")
_NOTHING = "--no-pass"


def parse_arguments(
    parser: argparse.ArgumentParser, argv: list[str]
) -> argparse.Namespace:
    """Parse, load the dialects, and list in `passes` the flags that run one, in order."""
    own = parser._option_string_actions
    end = argv.index("--") if "--" in argv else len(argv)
    names = {i: word.partition("=")[0] for i, word in enumerate(argv[:end])}
    others = {i for i, n in names.items() if n not in own and _FLAG.fullmatch(n)}
    helps = {i for i, name in names.items() if name in _HELP}

    def parse_without(left_out: set[int]) -> argparse.Namespace:
        # A flag that does nothing keeps `-o --cse FILE` from writing to FILE.
        words = [_NOTHING if i in left_out else word for i, word in enumerate(argv)]
        return parser.parse_args(words)

    parser.add_argument(_NOTHING, action="store_true", help=argparse.SUPPRESS)
    for word in argv[:end]:
        if braced := _BRACED.fullmatch(word):
            parser.error(f'write {word} as {braced[1]}="{braced[2]}"')
    args = parse_without(others | helps)
    for package in args.load:
        ir.load_dialect(package)
    if helps:
        _list_passes(parser)
        parser.print_help(sys.stdout)
        parser.exit()
    passes = {i for i in sorted(others) if _is_pass(parser, argv[i], args.load)}
    if passes != others:
        args = parse_without(passes)
    rewrites = [i for i, name in names.items() if name == "--rewrite"]
    args.passes = [argv[i] for i in sorted([*passes, *rewrites[:1]])]
    return args


def pass_name(flag: str) -> str:
    return flag.partition("=")[0].lstrip("-")


def _own_names(parser: argparse.ArgumentParser) -> list[str]:
    flags = parser._option_string_actions
    return [pass_name(flag) for flag in flags if flag != _NOTHING]


def _is_pass(parser: argparse.ArgumentParser, flag: str, loaded: list[str]) -> bool:
    """Return False for `-oFILE`, and refuse any other flag that is no pass."""
    from opgen.passes.pipelines.registry import find_pass, is_rule_set, pass_names

    name = pass_name(flag)
    if find_pass(name) is not None:
        return True
    if flag.startswith("-o"):
        return False
    if is_rule_set(name):
        parser.error(f"'{name}' is a rule set, not a pass; write --rewrite {name}")
    own = _own_names(parser)
    known = [f"--{each}" for each in (*pass_names(own), *own) if len(each) > 1]
    hint = suggestion(f"--{name}", known) or (
        "; --help lists the passes"
        if loaded
        else "; a dialect's passes need its --load"
    )
    parser.error(f"unrecognized arguments: {flag}{hint}")


def _list_passes(parser: argparse.ArgumentParser) -> None:
    from opgen.passes.pipelines.registry import find_pass, pass_names

    parser.usage = parser.format_usage().removeprefix("usage: ").rstrip()
    group = parser.add_argument_group(
        "passes",
        'They run in the order given. Options are written --PASS="name=value ...".',
    )
    own = _own_names(parser)
    for name in pass_names(own):
        if name not in own and (found := find_pass(name)) is not None:
            text = " ".join([found.summary, *map(_describe, found.options)])
            help = text.replace("%", "%%")
            group.add_argument(f"--{name}", action="store_true", help=help)


def _describe(option: Option) -> str:
    from opgen.passes.pipelines.options import spelling

    values = "|".join(option.cases) or option.type
    default = option.default
    if isinstance(default, tuple | list):
        default = ",".join(map(str, default))
    elif isinstance(default, bool):
        default = str(default).lower()
    usual = "" if default in (None, "") else f" (default: {default})"
    summary = f": {option.summary.rstrip('.')}" if option.summary else ""
    return f"[{spelling(option)}={values}{summary}{usual}]"
