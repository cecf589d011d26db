// Hand-written parts of the kit dialect, with the behaviour of hooks.py.

#include "Kit.h"

namespace mlir::kit::hooks {

LogicalResult checkAttribute(Operation *op, NamedAttribute attribute) {
  if (attribute.getName() == "kit.known")
    return success();
  return op->emitOpError() << "'" << attribute.getName().getValue()
                           << "' is not known";
}

LogicalResult checkQueue(function_ref<InFlightDiagnostic()> emitError,
                         int64_t depth, Access, opgen::Real, ArrayRef<int64_t>,
                         bool) {
  if (depth < 1)
    return emitError() << "a queue holds something";
  return success();
}

ParseResult parseExtent(AsmParser &parser, const int64_t &low, int64_t &high) {
  if (parser.parsePlus() || parser.parseInteger(high))
    return failure();
  high += low;
  return success();
}

void printExtent(AsmPrinter &printer, int64_t low, int64_t high) {
  printer << "+ " << high - low;
}

LogicalResult checkNarrow(Operation *op) {
  return op->getNumOperands() > 2 ? op->emitOpError("is too wide") : success();
}

LogicalResult checkSome(Operation *op) {
  return op->getNumOperands() ? success() : op->emitOpError("needs an operand");
}

LogicalResult checkSignless(Operation *op) {
  for (Type type : op->getOperandTypes())
    if (type.isUnsignedInteger())
      return op->emitOpError("takes no unsigned operand");
  return success();
}

ParseResult parseStars(OpAsmParser &parser,
                       ArrayRef<OpAsmParser::UnresolvedOperand> values) {
  for (size_t index = 0; index < values.size(); ++index)
    if (parser.parseStar())
      return failure();
  return success();
}

void printStars(OpAsmPrinter &printer, Operation *, OperandRange values) {
  printer << std::string(values.size(), '*');
}

void namesOf(Operation *op, OpAsmSetValueNameFn setName) {
  setName(op->getResult(0), cast<NamedOp>(op).getLabel());
}

ParseResult parseTyped(OpAsmParser &parser,
                       OpAsmParser::UnresolvedOperand &value, Type &type) {
  return failure(parser.parseType(type) || parser.parseOperand(value));
}

void printTyped(OpAsmPrinter &printer, Operation *, Value value, Type type) {
  printer << type << ' ' << value;
}

OptionalParseResult parseSize(OpAsmParser &parser, IntegerAttr &size) {
  if (parser.parseOptionalStar())
    return std::nullopt;
  return parser.parseAttribute(size, parser.getBuilder().getI64Type());
}

void printSize(OpAsmPrinter &printer, Operation *, IntegerAttr size) {
  printer << "* " << size.getInt();
}

ParseResult parseRest(OpAsmParser &parser, NamedAttrList &attributes) {
  return failure(parser.parseKeyword("rest") ||
                 parser.parseOptionalAttrDict(attributes));
}

void printRest(OpAsmPrinter &printer, Operation *op, DictionaryAttr) {
  printer << "rest " << op->getDiscardableAttrDictionary();
}

ParseResult parseByHand(OpAsmParser &parser, OperationState &state) {
  std::string marks;
  if (parser.parseString(&marks))
    return failure();
  state.addAttribute("count", parser.getBuilder().getI64IntegerAttr(marks.size()));
  return success();
}

void printByHand(OpAsmPrinter &printer, Operation *op) {
  printer << " \"" << std::string(cast<ByHandOp>(op).getCount(), '|') << '"';
}

opgen::Int tiles(opgen::Int size, opgen::Type) { return (size.value + 3) / 4; }

} // namespace mlir::kit::hooks
