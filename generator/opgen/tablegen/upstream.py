"""Facts about MLIR's own C++, which records only name."""

from __future__ import annotations

from opgen.ir.support.floats import FORMATS

# The builtin type classes. A second word is a property that the class implies.
TYPE_CLASSES = {
    "Type": "",
    "IntegerType": "AnyInteger",
    "FloatType": "AnyFloat",
    "IndexType": "index",
    "NoneType": "none",
    "BFloat16Type": "bf16",
    "FloatTF32Type": "tf32",
    "ComplexType": "complex",
    "TupleType": "tuple",
    "FunctionType": "function",
    "ShapedType": "shaped",
    "VectorType": "vector",
    "FixedVectorType": "vector Fixed",
    "ScalableVectorType": "vector Scalable",
    "TensorType": "tensor",
    "RankedTensorType": "tensor Ranked",
    "UnrankedTensorType": "tensor Unranked",
    "BaseMemRefType": "memref",
    "MemRefType": "memref Ranked",
    "UnrankedMemRefType": "memref Unranked",
} | {f"Float{name[1:]}Type": name for name in FORMATS if name[0] == "f"}

# Tests on `$_self` that take no number, with the alternatives that pass them.
TYPE_TESTS = {
    "true": [""],
    "$_self.isSignlessInteger()": ["SignlessInteger"],
    "$_self.isSignedInteger()": ["SignedInteger"],
    "$_self.isUnsignedInteger()": ["UnsignedInteger"],
    "$_self.isInteger()": ["AnyInteger"],
    "$_self.isIndex()": ["index"],
    "$_self.isBF16()": ["bf16"],
    "$_self.isTF32()": ["tf32"],
    "$_self.isIntOrIndex()": ["AnyInteger", "index"],
    "$_self.isIntOrFloat()": ["AnyInteger", "AnyFloat"],
    "$_self.isIntOrIndexOrFloat()": ["AnyInteger", "index", "AnyFloat"],
    "$_self.isSignlessIntOrIndex()": ["SignlessInteger", "index"],
    "$_self.isSignlessIntOrFloat()": ["SignlessInteger", "AnyFloat"],
    "$_self.isSignlessIntOrIndexOrFloat()": ["SignlessInteger", "index", "AnyFloat"],
    "$_self.hasTrait<ValueSemantics>()": ["vector", "tensor"],
    "$_self.hasRank()": ["shaped Ranked"],
    "$_self.hasStaticShape()": ["shaped Static"],
    "$_self.isScalable()": ["vector Scalable"],
    "LLVM::isCompatibleFloatingPointType($_self)": "bf16 f16 f32 f64 f80 f128".split(),
} | {f"$_self.isF{bits}()": [f"f{bits}"] for bits in (16, 32, 64, 80, 128)}

# Transforms of `TypesMatchWith`, without casts, as expressions of the type `{}`.
TRANSFORMS = {
    "$_self.getElementType()": "element({})",
    "getElementTypeOrSelf($_self)": "element({})",
    "getI1SameShape($_self)": "with_element({}, i1)",
    "getUnaryOpResultType($_self)": "with_element({}, i1)",
    "$_self.cloneWith({},IntegerType::get($_ctxt,1))": "with_element({}, i1)",
    "$_self.clone(IntegerType::get($_self.getContext(),1))": "with_element({}, i1)",
    "VectorType::get({$_self.getShape()[0]},IntegerType::get($_self.getContext(),1))": (
        "vector[i1, shape({})[0]]"
    ),
}
ALL_ELEMENTS = "SmallVector<Type,2>($_self.getNumElements(),$_self.getElementType())"
LIST_TRANSFORMS = {
    "$_self.getInputs()": "inputs({})",
    "$_self.getResults()": "outputs({})",
    ALL_ELEMENTS: "[element({0}) for each in range(product(shape({0})))]",
}

ATTRIBUTE_CLASSES = {
    "Attribute": "Any",
    "BoolAttr": "Bool",
    "UnitAttr": "Unit",
    "StringAttr": "Str",
    "TypeAttr": "Type",
    "TypedAttr": "Typed",
    "ArrayAttr": "Array",
    "DictionaryAttr": "Dictionary",
    "SymbolRefAttr": "SymbolRef",
    "FlatSymbolRefAttr": "FlatSymbolRef",
    "DenseBoolArrayAttr": "DenseArray[Bool]",
} | {
    f"Dense{name}ArrayAttr": f"DenseArray[{name}]"
    for name in ("I8", "I16", "I32", "I64", "F32", "F64")
}
# Attributes that have a type: their kind, and what that type or its element can be.
TYPED_ATTRIBUTE_CLASSES = {
    "IntegerAttr": ("Number", ["AnyInteger", "index"]),
    "FloatAttr": ("Number", ["AnyFloat"]),
    "DenseElementsAttr": ("Dense", [""]),
    "DenseIntElementsAttr": ("Dense", ["AnyInteger", "index"]),
    "DenseFPElementsAttr": ("Dense", ["AnyFloat"]),
    "ElementsAttr": ("Typed", [""]),
}

TRAITS = {
    "IsCommutative": "commutative",
    "ConstantLike": "constant",
    "Elementwise": "elementwise",
    "IsTerminator": "terminator",
    "SymbolTable": "symbol_table",
    "IsIsolatedFromAbove": "isolated_from_above",
    "SingleBlock": "single_block",
    "NoTerminator": "no_terminator",
    "NoRegionArguments": "no_region_arguments",
    "HasOnlyGraphRegion": "graph_regions",
    "SameVariadicOperandSize": "same_variadic_operand_size",
    "SameVariadicResultSize": "same_variadic_result_size",
    "AttrSizedOperandSegments": "attr_sized_operands",
    "AttrSizedResultSegments": "attr_sized_results",
    "SymbolOpInterface": "symbol",
    "FunctionOpInterface": "function",
}
# These come with `Pure` or `ElementwiseMappable`, or only choose a C++ signature.
IMPLIED_TRAITS = frozenset(
    """AlwaysSpeculatableImplTrait RecursivelySpeculatableImplTrait Scalarizable
    Vectorizable Tensorizable InferTypeOpAdaptor InferShapedTypeOpAdaptor
    FirstAttrDerivedResultType""".split()
)
# These verify nothing.
MARKER_TRAITS = frozenset(
    """HasRecursiveMemoryEffects AutomaticAllocationScope ReturnLike AffineScope
    MemRefsNormalizable IsIdempotent IsInvolution HasParallelRegion
    UsableInSpecConstantOp SignedOp UnsignedOp InferTensorType""".split()
)
# What the element type of every result, or of every operand, must match.
ELEMENT_TRAITS = {
    "ResultsAreBoolLike": ("results", "i1"),
    "ResultsAreFloatLike": ("results", "AnyFloat"),
    "ResultsAreSignlessIntegerLike": ("results", "SignlessInteger | index"),
    "OperandsAreFloatLike": ("operands", "AnyFloat"),
    "OperandsAreSignlessIntegerLike": ("operands", "SignlessInteger | index"),
}
# The trait for each memory effect, and its summary.
EFFECTS = {
    "MemoryEffects::Read": ("reads_memory", "Reads memory."),
    "MemoryEffects::Write": ("writes_memory", "Writes memory."),
    "MemoryEffects::Allocate": ("allocates_memory", "Allocates memory."),
    "MemoryEffects::Free": ("frees_memory", "Frees memory."),
}
# What `getAsmResultNames` does for the constants that other dialects' text is full of.
RESULT_NAMES = {
    "index.constant": ["idx{value}"],
    "index.bool.constant": ["{value}"],
    "complex.constant": ["cst"],
    "func.constant": ["f"],
}
# Ops that traits name though their records are not included.
OP_CLASSES = {"ModuleOp": "builtin.module", "func::FuncOp": "func.func"}
# Types that formats shorten, and that dialects use without including their records.
SHORTENED_TYPES = ("LLVM::LLVMPointerType",)
# Interfaces whose methods the verifier calls, though their records do not say so.
VERIFYING_INTERFACES = ("SymbolUserOpInterface",)
