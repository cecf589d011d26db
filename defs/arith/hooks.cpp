// The hooks of the arith dialect. opgen only ever adds to this file.

#include "Arith.h"

void mlir::arith::hooks::nameProduct(
    ::mlir::Operation *op,
    ::mlir::OpAsmSetValueNameFn setName) {
  ::llvm::reportFatalUsageError("the hook 'name_product' is not filled in; write it in hooks.cpp");
}

void mlir::arith::hooks::nameConstant(
    ::mlir::Operation *op,
    ::mlir::OpAsmSetValueNameFn setName) {
  ::llvm::reportFatalUsageError("the hook 'name_constant' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::arith::hooks::verifyConstant(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_constant' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::arith::hooks::parseSelectTypes(
    ::mlir::OpAsmParser &parser,
    ::mlir::Type &conditionType,
    ::mlir::Type &resultType) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_select_types' is not filled in; write it in hooks.cpp");
}

void mlir::arith::hooks::printSelectTypes(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::Type conditionType,
    ::mlir::Type resultType) {
  ::llvm::reportFatalUsageError("the hook 'print_select_types' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::arith::hooks::isInteger(
    ::opgen::Val x,
    ::opgen::Int n) {
  ::llvm::reportFatalUsageError("the hook 'is_integer' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::arith::hooks::isLeast(
    ::opgen::Val x) {
  ::llvm::reportFatalUsageError("the hook 'is_least' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::arith::hooks::isGreatest(
    ::opgen::Val x) {
  ::llvm::reportFatalUsageError("the hook 'is_greatest' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::arith::hooks::isFloat(
    ::opgen::Val x,
    ::opgen::Str text) {
  ::llvm::reportFatalUsageError("the hook 'is_float' is not filled in; write it in hooks.cpp");
}

::opgen::Int mlir::arith::hooks::splat(
    ::opgen::Val x) {
  ::llvm::reportFatalUsageError("the hook 'splat' is not filled in; write it in hooks.cpp");
}

::opgen::Val mlir::arith::hooks::integer(
    ::opgen::Int n,
    ::opgen::Type type) {
  ::llvm::reportFatalUsageError("the hook 'integer' is not filled in; write it in hooks.cpp");
}
