"""The code that stores, parses and prints one parameter of a type or an attribute."""

from __future__ import annotations

from opgen.model.entries import Kind, Member, Parameter

from .context import Context
from .kinds import default_code, given_annotation

_SIMPLE = {  # How to check, parse, spot and print each.
    "Int": ("ods.as_int({})", "p.integer()", "p.at_number()", "str({})"),
    "Float": (
        "ods.as_float({})",
        "ods.parse_float(p)",
        "p.at_number()",
        "ods.float_text({})",
    ),
    "Bool": (
        "ods.as_instance({}, bool)",
        "p.boolean()",
        "ods.BOOL.at(p)",
        "str({}).lower()",
    ),
    "Str": (
        "ods.as_instance({}, str)",
        "p.string()",
        "ods.STRING.at(p)",
        "ods.quote({})",
    ),
    "Keyword": (
        "ods.as_keyword({})",
        "p.keyword()",
        "p.peek_keyword() is not None",
        "str({})",
    ),
    "Verbatim": (
        "ods.as_verbatim({})",
        "ods.parse_verbatim(p)",
        'p.at("<")',
        "str({})",
    ),
    "Shape": ("ods.as_shape({})", "p.shape()", "True", "ods.shape_text({})"),
    "Type": ("ods.as_instance({}, ir.Type)", "p.type()", "p.at_type()", "str({})"),
    "Attribute": (
        "ods.as_instance({}, ir.Attribute)",
        "p.attribute()",
        "p.at_attribute()",
        "str({})",
    ),
}


class ParameterCode:
    def __init__(
        self, kind: Kind, context: Context, is_qualified: bool = False
    ) -> None:
        self._kind, self._context = kind, context
        self._element = kind.element and ParameterCode(
            kind.element, context, is_qualified
        )
        self._enum = kind.enum and context.ref(kind.enum.kind_ref)
        self._class = kind.ref and context.ref(kind.ref)
        self._is_stripped = bool(kind.ref and kind.ref.package and not is_qualified)

    def annotation(self) -> str:
        kind = self._kind
        if self._element:
            return f"tuple[{self._element.annotation()}, ...]"
        if kind.enum and kind.enum.is_flags:
            return f"frozenset[{self._context.ref(kind.enum.ref)}]"
        return (
            "tuple[int | None, ...] | None"
            if kind.form == "Shape"
            else given_annotation(kind, self._context)
        )

    def checked(self, value: str) -> str:
        if self._element:
            return f"tuple({self._element.checked('each')} for each in ods.sequence({value}))"
        if self._enum:
            return f"{self._enum}.from_number({self._enum}.to_number({value}))"
        return (
            f"ods.as_instance({value}, {self._class})"
            if self._class
            else _SIMPLE[self._kind.form][0].format(value)
        )

    def parsed(self) -> str:
        if self._element:
            items = f"tuple(p.comma_list({self._element.parser()}))"
            return f"{items} if {self._element.is_next()} else ()"
        if self._enum:
            return f"{self._enum}.parse_case(p)"
        if self._is_stripped:
            return f"ods.parse_stripped(p, {self._class})"
        code = _SIMPLE["Attribute" if self._kind.form == "Class" else self._kind.form][
            1
        ]
        return f"ods.as_instance({code}, {self._class})" if self._class else code

    def parser(self) -> str:
        code = self.parsed()
        return (
            code[:-2]
            if code.startswith("p.") and code.endswith("()")
            else f"lambda: {code}"
        )

    def is_next(self) -> str:
        if self._element:
            return self._element.is_next()
        if self._enum:
            return f"{self._enum}.at_case(p)"
        if self._is_stripped:
            return f"ods.at_stripped(p, {self._class})"
        return _SIMPLE["Attribute" if self._kind.form == "Class" else self._kind.form][
            2
        ]

    def text(self, value: str) -> str:
        if self._element:
            return f"ods.joined(*[{self._element.text('each')} for each in {value}])"
        if self._enum:
            return f"{self._enum}.case_text({value})"
        if self._is_stripped:
            return f"ods.stripped({value})"
        return _SIMPLE["Attribute" if self._kind.form == "Class" else self._kind.form][
            3
        ].format(value)


def absent_value(parameter: Parameter, context: Context) -> str:
    """Return the code for what a parameter holds when it is not given."""
    kind, default = parameter.kind, parameter.default
    if default is None:
        return "()" if kind.form == "List" else "None"
    code = default_code(kind, default)
    is_set = kind.enum is not None and kind.enum.is_flags
    return ParameterCode(kind, context).checked(code) if is_set or kind.ref else code


def annotation(parameter: Parameter, context: Context) -> str:
    return ParameterCode(parameter.kind, context).annotation() + " | None" * (
        not parameter.is_one
    )


def as_parameter(member: Member | None) -> Parameter:
    assert isinstance(member, Parameter)
    return member


def presence_test(parameter: Parameter, code: str, context: Context) -> str:
    absent = absent_value(parameter, context)
    if absent in ("()", "False"):
        return code
    return {"None": f"{code} is not None", "True": f"not {code}"}.get(
        absent, f"{code} != {absent}"
    )
