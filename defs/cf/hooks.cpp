// The hooks of the cf dialect. opgen only ever adds to this file.

#include "Cf.h"

::llvm::LogicalResult mlir::cf::hooks::verifySwitch(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_switch' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::cf::hooks::parseCases(
    ::mlir::OpAsmParser &parser,
    const ::mlir::Type &flagType,
    ::mlir::Block *&defaultDestination,
    ::llvm::SmallVectorImpl<::mlir::OpAsmParser::UnresolvedOperand> &defaultOperands,
    ::llvm::SmallVectorImpl<::mlir::Type> &defaultOperandsTypes,
    ::mlir::DenseElementsAttr &case_values,
    ::llvm::SmallVectorImpl<::mlir::Block *> &caseDestinations,
    ::llvm::SmallVectorImpl<::llvm::SmallVector<::mlir::OpAsmParser::UnresolvedOperand>> &caseOperands,
    ::llvm::SmallVectorImpl<::llvm::SmallVector<::mlir::Type>> &caseOperandsTypes) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_cases' is not filled in; write it in hooks.cpp");
}

void mlir::cf::hooks::printCases(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::Type flagType,
    ::mlir::Block *defaultDestination,
    ::mlir::OperandRange defaultOperands,
    ::mlir::TypeRange defaultOperandsTypes,
    ::mlir::DenseElementsAttr case_values,
    ::mlir::SuccessorRange caseDestinations,
    ::mlir::OperandRangeRange caseOperands,
    ::mlir::TypeRangeRange caseOperandsTypes) {
  ::llvm::reportFatalUsageError("the hook 'print_cases' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::cf::hooks::isSameJump(
    ::opgen::BlockRef a,
    ::opgen::List<::opgen::Val> a_values,
    ::opgen::BlockRef b,
    ::opgen::List<::opgen::Val> b_values) {
  ::llvm::reportFatalUsageError("the hook 'is_same_jump' is not filled in; write it in hooks.cpp");
}

::opgen::Truth mlir::cf::hooks::isDetour(
    ::opgen::BlockRef block) {
  ::llvm::reportFatalUsageError("the hook 'is_detour' is not filled in; write it in hooks.cpp");
}

::opgen::BlockRef mlir::cf::hooks::blockAfter(
    ::opgen::BlockRef detour) {
  ::llvm::reportFatalUsageError("the hook 'block_after' is not filled in; write it in hooks.cpp");
}

::opgen::List<::opgen::Val> mlir::cf::hooks::valuesAfter(
    ::opgen::BlockRef detour,
    ::opgen::List<::opgen::Val> values) {
  ::llvm::reportFatalUsageError("the hook 'values_after' is not filled in; write it in hooks.cpp");
}
