"""Formatting piece by piece gives what black gives for the whole."""

import pytest

from opgen.backends.python.formatting import Formatter, format_python

CLASS = "class A{0}(B):\n    'Doc.'\n    x=1\n    @p\n    def f(s): return {0}\n    def g(s):\n        pass\n"


@pytest.mark.parametrize(
    "module",
    [
        "",
        '"""Doc."""\nimport a\n' + CLASS.format(1) + "X=1\n# Why.\ndef f( ): pass\n",
        "class A:\n    def f(s): pass\n    x=1\n    # Why.\n    def g(s): pass\n",
        "def f():\n    x=1\n    def g(): pass\n    return g\n",
        "@d\nclass A:\n    x=1\n    def f(s): pass\nif A:\n    def g(): pass\n",
        'class A:\n    """Doc.\nclass B:\n    def f(s):\n    """\n    y=2\n',
        "class A:\n    x=1\n    def f(s): pass\n    def g(s):\n        return '''\nclass _:\n'''\n",
        "".join(map(CLASS.format, range(600))),
    ],
    ids=lambda module: str(len(module)),
)
def test_same_as_black(module):
    formatter = Formatter({})
    formatter.prepare([module], print)
    assert formatter.format(module) == format_python(module)


def test_known_pieces_are_not_formatted_again():
    first, second = CLASS.format(1), CLASS.format(1).replace("pass", "return")
    formatter, steps = Formatter({}), []
    formatter.prepare([first], print)
    formatter.prepare([second], steps.append)
    assert len(steps) == 1
    assert formatter.format(second) == format_python(second)
