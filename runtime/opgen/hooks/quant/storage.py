"""Storage types and their ranges, and the types that hold little else."""

from __future__ import annotations

import re

from opgen import ir
from opgen.dialects.quant.types import AnyQuantized, Quantile, Uniform
from opgen.ir import ods

_WIDEST = 32
_FLOAT_LIMITS = {"f8E4M3FN": 448, "f8E5M2": 57344, "f4E2M1FN": 6}
_unsigned = re.compile(r"u([0-9]{1,7})").fullmatch


def has_sign(storage: ir.Type) -> bool:
    if isinstance(storage, Quantile):
        storage = storage.storage
    return not isinstance(storage, ir.IntegerType) or storage.signedness != "unsigned"


def full_range(storage: ir.Type, is_signed: bool) -> tuple[int, int]:
    """Return the least and the greatest number that a storage type holds."""
    if isinstance(storage, Quantile):
        if storage.storage_min is not None and storage.storage_max is not None:
            return storage.storage_min, storage.storage_max
        storage = storage.storage
    if storage.text in _FLOAT_LIMITS:
        return -_FLOAT_LIMITS[storage.text], _FLOAT_LIMITS[storage.text]
    if not isinstance(storage, ir.IntegerType) or not 1 <= storage.width <= _WIDEST:
        raise ir.Error(
            f"the storage must be an integer of 1 to {_WIDEST} bits, "
            f"{', '.join(_FLOAT_LIMITS)} or a quantile type, not {storage}"
        )
    count = 1 << storage.width
    return (-count // 2, count // 2 - 1) if is_signed else (0, count - 1)


def verify_storage(type: Uniform | AnyQuantized) -> None:
    is_signless = getattr(type.storage, "signedness", None) == "signless"
    if not is_signless and type.is_signed != has_sign(type.storage):
        raise ir.Error(f"is_signed must be {not type.is_signed} for {type.storage}")
    least, most = full_range(type.storage, type.is_signed)
    if not least <= type.storage_min < type.storage_max <= most:
        raise ir.Error(
            f"the range {type.storage_min}:{type.storage_max} "
            f"must rise, and lie within {least}:{most}"
        )


def _parse_range(p: ir.AttributeParser) -> tuple[int, int]:
    p.expect("<")
    least = p.integer()
    p.expect(":")
    most = p.integer()
    p.expect(">")
    return least, most


def parse_storage(p: ir.AttributeParser) -> tuple[ir.Type, bool, int, int]:
    """Read `i8`, `u8` or `i8<-127:127>`."""
    storage: ir.Type
    if match := _unsigned(p.peek_keyword() or ""):
        p.keyword()
        storage, is_signed = ir.IntegerType(int(match[1])), False
    else:
        storage = p.type()
        is_signed = has_sign(storage)
    least, most = _parse_range(p) if p.at("<") else full_range(storage, is_signed)
    return storage, is_signed, least, most


def storage_text(type: Uniform | AnyQuantized) -> str:
    text = str(type.storage)
    if not type.is_signed and has_sign(type.storage):
        text = f"u{text[1:]}"
    if (type.storage_min, type.storage_max) == full_range(type.storage, type.is_signed):
        return text
    return f"{text}<{type.storage_min}:{type.storage_max}>"


def parse_float_type(p: ir.AttributeParser) -> ir.FloatType:
    return ods.as_instance(p.type(), ir.FloatType)


def parse_any(p: ir.AttributeParser, cls: type[AnyQuantized]) -> ir.Type:
    p.expect("<")
    storage = parse_storage(p)
    expressed = parse_float_type(p) if p.accept(":") else None
    p.expect(">")
    return cls(*storage, expressed)


def print_any(type: AnyQuantized) -> str:
    expressed = "" if type.expressed is None else f":{type.expressed}"
    return f"<{storage_text(type)}{expressed}>"


def verify_quantile(type: Quantile) -> None:
    least, most = type.storage_min, type.storage_max
    if least is None and most is None:
        count = 1 << min(ods.width(type.storage), 64)
    elif least is None or most is None or least >= most:
        raise ir.Error("a range needs both its ends, and must rise")
    else:
        count = most - least + 1
    if len(type.quantiles) != count:
        raise ir.Error(f"the table needs {count} numbers, not {len(type.quantiles)}")


def parse_quantile(p: ir.AttributeParser, cls: type[Quantile]) -> ir.Type:
    p.expect("<")
    storage = p.type()
    p.expect(":")
    element = parse_float_type(p)
    p.expect(",")
    quantiles = p.bracketed("{", lambda: ods.parse_float(p))
    least, most = _parse_range(p) if p.accept(",") else (None, None)
    p.expect(">")
    return cls(storage, element, quantiles, least, most)


def print_quantile(type: Quantile) -> str:
    table = ",".join(map(ods.float_text, type.quantiles))
    has_range = type.storage_min is not None
    ends = f", <{type.storage_min}:{type.storage_max}>" if has_range else ""
    return f"<{type.storage}:{type.element}, {{{table}}}{ends}>"
