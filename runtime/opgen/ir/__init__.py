"""MLIR's IR in pure Python: types, attributes, ops, and their text form."""

from .attribute import Attribute
from .attribute_parser import AttributeParser
from .attributes import (
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    TypedAttr,
    UnitAttr,
)
from .blocks import Block, Region
from .dense import DenseElementsAttr
from .dialects import Dialect, find_dialect
from .dominance import dominates
from .errors import Error, NoAnswer, UnfilledHook
from .insertion import InsertionPoint
from .loading import load_dialect
from .locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from .operation import Availability, Operation
from .parser import Argument, Parser
from .printer import Printer, to_text
from .reading import parse, parse_attribute, parse_type
from .rule_sets import rewrite
from .scopes import Use
from .symbols import SymbolTable
from .types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    OpaqueType,
    ShapedType,
    TensorType,
    TupleType,
    Type,
    VectorType,
    bf16,
    f8E4M3FN,
    f8E5M2,
    f16,
    f32,
    f64,
    i1,
    i8,
    i16,
    i32,
    i64,
    index,
    none,
)
from .values import BlockArgument, OpResult, Value

__all__ = [
    "Argument",
    "ArrayAttr",
    "Attribute",
    "AttributeParser",
    "Availability",
    "Block",
    "BlockArgument",
    "BoolAttr",
    "CallSiteLocation",
    "ComplexType",
    "DenseArrayAttr",
    "DenseElementsAttr",
    "Dialect",
    "DictionaryAttr",
    "Error",
    "FileLocation",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "FusedLocation",
    "IndexType",
    "InsertionPoint",
    "IntegerAttr",
    "IntegerType",
    "Location",
    "MemRefType",
    "NameLocation",
    "NoAnswer",
    "NoneType",
    "OpResult",
    "OpaqueAttr",
    "OpaqueType",
    "Operation",
    "Parser",
    "Printer",
    "Region",
    "ShapedType",
    "StringAttr",
    "SymbolRefAttr",
    "SymbolTable",
    "TensorType",
    "TupleType",
    "Type",
    "TypeAttr",
    "TypedAttr",
    "UnfilledHook",
    "UnitAttr",
    "UnknownLocation",
    "Use",
    "Value",
    "VectorType",
    "bf16",
    "dominates",
    "f16",
    "f32",
    "f64",
    "f8E4M3FN",
    "f8E5M2",
    "find_dialect",
    "i1",
    "i16",
    "i32",
    "i64",
    "i8",
    "index",
    "load_dialect",
    "none",
    "parse",
    "parse_attribute",
    "parse_type",
    "rewrite",
    "to_text",
]
