"""MLIR's IR in pure Python: types, attributes, ops, and their text and bytecode."""

from .builtin.attribute import Attribute
from .builtin.attributes import (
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
from .builtin.dense import DenseElementsAttr
from .builtin.layouts import AffineMapAttr, IntegerSetAttr, StridedLayoutAttr
from .builtin.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from .builtin.types import (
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
from .core.blocks import Block, Region
from .core.dialects import Dialect, find_dialect
from .core.insertion import InsertionPoint
from .core.interfaces.calls import CallableInterface, CallInterface
from .core.interfaces.control_flow import (
    BranchInterface,
    RegionBranchInterface,
    RegionEdge,
    YieldInterface,
)
from .core.interfaces.effects import Effect, EffectInterface, effects_of
from .core.operation import Availability, Operation
from .core.symbols import SymbolTable
from .core.values import BlockArgument, OpResult, Value
from .loading import load_dialect
from .reading import parse
from .rewriting.rule_sets import rewrite
from .support.errors import Error, NoAnswer, UnfilledHook
from .text.parsing.attribute_parser import AttributeParser
from .text.parsing.parser import Parser
from .text.parsing.reading import parse_attribute, parse_type
from .text.parsing.regions import Argument
from .text.parsing.scopes import Use
from .text.printing.printer import Printer, to_text
from .verify.dominance import dominates
from .verify.memos import verifier_memo

__all__ = [
    "AffineMapAttr",
    "Argument",
    "ArrayAttr",
    "Attribute",
    "AttributeParser",
    "Availability",
    "Block",
    "BlockArgument",
    "BoolAttr",
    "BranchInterface",
    "CallInterface",
    "CallSiteLocation",
    "CallableInterface",
    "ComplexType",
    "DenseArrayAttr",
    "DenseElementsAttr",
    "Dialect",
    "DictionaryAttr",
    "Effect",
    "EffectInterface",
    "Error",
    "FileLocation",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "FusedLocation",
    "IndexType",
    "InsertionPoint",
    "IntegerAttr",
    "IntegerSetAttr",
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
    "RegionBranchInterface",
    "RegionEdge",
    "ShapedType",
    "StridedLayoutAttr",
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
    "YieldInterface",
    "bf16",
    "dominates",
    "effects_of",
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
    "verifier_memo",
]
