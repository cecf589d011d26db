// The hooks of the affine dialect. opgen only ever adds to this file.

#include "Affine.h"

::llvm::LogicalResult mlir::affine::hooks::verifyApply(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_apply' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseApplication(
    ::mlir::OpAsmParser &parser,
    ::mlir::AffineMapAttr &map,
    ::llvm::SmallVectorImpl<::mlir::OpAsmParser::UnresolvedOperand> &indices) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_application' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printApplication(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::AffineMapAttr map,
    ::mlir::OperandRange indices) {
  ::llvm::reportFatalUsageError("the hook 'print_application' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseDigitTypes(
    ::mlir::OpAsmParser &parser,
    ::mlir::Type &linear_indexType,
    ::llvm::SmallVectorImpl<::mlir::Type> &multi_indexTypes) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_digit_types' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printDigitTypes(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::Type linear_indexType,
    ::mlir::TypeRange multi_indexTypes) {
  ::llvm::reportFatalUsageError("the hook 'print_digit_types' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyLinearizeIndex(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_linearize_index' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseDisjoint(
    ::mlir::OpAsmParser &parser,
    ::mlir::Attribute &disjoint) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_disjoint' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printDisjoint(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::Attribute disjoint) {
  ::llvm::reportFatalUsageError("the hook 'print_disjoint' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseEachType(
    ::mlir::OpAsmParser &parser,
    ::llvm::ArrayRef<::mlir::OpAsmParser::UnresolvedOperand> multi_index,
    const ::mlir::Type &linear_indexType,
    ::llvm::SmallVectorImpl<::mlir::Type> &multi_indexTypes) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_each_type' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printEachType(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::OperandRange multi_index,
    ::mlir::Type linear_indexType,
    ::mlir::TypeRange multi_indexTypes) {
  ::llvm::reportFatalUsageError("the hook 'print_each_type' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyFor(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_for' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseLowerBound(
    ::mlir::OpAsmParser &parser,
    ::mlir::AffineMapAttr &lowerBoundMap,
    ::llvm::SmallVectorImpl<::mlir::OpAsmParser::UnresolvedOperand> &lower) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_lower_bound' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printLowerBound(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::AffineMapAttr lowerBoundMap,
    ::mlir::OperandRange lower) {
  ::llvm::reportFatalUsageError("the hook 'print_lower_bound' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseUpperBound(
    ::mlir::OpAsmParser &parser,
    ::mlir::AffineMapAttr &upperBoundMap,
    ::llvm::SmallVectorImpl<::mlir::OpAsmParser::UnresolvedOperand> &upper) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_upper_bound' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printUpperBound(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::AffineMapAttr upperBoundMap,
    ::mlir::OperandRange upper) {
  ::llvm::reportFatalUsageError("the hook 'print_upper_bound' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyIf(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_if' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseElse(
    ::mlir::OpAsmParser &parser,
    ::mlir::Region &else_region) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_else' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printElse(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::Region &else_region) {
  ::llvm::reportFatalUsageError("the hook 'print_else' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyParallel(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_parallel' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseGrid(
    ::mlir::OpAsmParser &parser,
    ::mlir::AffineMapAttr &lowerBoundsMap,
    ::mlir::DenseIntElementsAttr &lowerBoundsGroups,
    ::mlir::AffineMapAttr &upperBoundsMap,
    ::mlir::DenseIntElementsAttr &upperBoundsGroups,
    ::mlir::ArrayAttr &steps,
    ::llvm::SmallVectorImpl<::mlir::OpAsmParser::UnresolvedOperand> &indices) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_grid' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printGrid(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::AffineMapAttr lowerBoundsMap,
    ::mlir::DenseIntElementsAttr lowerBoundsGroups,
    ::mlir::AffineMapAttr upperBoundsMap,
    ::mlir::DenseIntElementsAttr upperBoundsGroups,
    ::mlir::ArrayAttr steps,
    ::mlir::OperandRange indices) {
  ::llvm::reportFatalUsageError("the hook 'print_grid' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseReductions(
    ::mlir::OpAsmParser &parser,
    ::mlir::ArrayAttr &reductions) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_reductions' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printReductions(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::ArrayAttr reductions) {
  ::llvm::reportFatalUsageError("the hook 'print_reductions' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyAccess(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_access' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyPrefetch(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_prefetch' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseAccess(
    ::mlir::OpAsmParser &parser,
    ::mlir::BoolAttr &isWrite) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_access' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printAccess(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::BoolAttr isWrite) {
  ::llvm::reportFatalUsageError("the hook 'print_access' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseCache(
    ::mlir::OpAsmParser &parser,
    ::mlir::BoolAttr &isDataCache) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_cache' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printCache(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op,
    ::mlir::BoolAttr isDataCache) {
  ::llvm::reportFatalUsageError("the hook 'print_cache' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseDmaStart(
    ::mlir::OpAsmParser &parser,
    ::mlir::OperationState &state) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_dma_start' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printDmaStart(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op) {
  ::llvm::reportFatalUsageError("the hook 'print_dma_start' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyDmaStart(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_dma_start' is not filled in; write it in hooks.cpp");
}

::mlir::ParseResult mlir::affine::hooks::parseDmaWait(
    ::mlir::OpAsmParser &parser,
    ::mlir::OperationState &state) {
  return parser.emitError(parser.getCurrentLocation(),
                          "the hook 'parse_dma_wait' is not filled in; write it in hooks.cpp");
}

void mlir::affine::hooks::printDmaWait(
    ::mlir::OpAsmPrinter &printer,
    ::mlir::Operation *op) {
  ::llvm::reportFatalUsageError("the hook 'print_dma_wait' is not filled in; write it in hooks.cpp");
}

::llvm::LogicalResult mlir::affine::hooks::verifyDmaWait(
    ::mlir::Operation *op) {
  return op->emitOpError("the hook 'verify_dma_wait' is not filled in; write it in hooks.cpp");
}
