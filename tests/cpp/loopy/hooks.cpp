// The hooks of more.yaml, as hooks.py has them.

#include "Loopy.h"

using namespace opgen;

List<Ints> mlir::loopy::hooks::rowsOf(Ints sizes) {
  return collect<Ints>([](Int size) { return Ints{size}; }, sizes);
}

Truth mlir::loopy::hooks::areCounted(Attribute map, List<Attribute> maps, List<Ints> rows,
                                     List<Truth> flags, List<Str> words) {
  return !contains(maps, map) && rows.size() == flags.size() && rows.size() == words.size();
}

BlockRef mlir::loopy::hooks::onward(BlockRef target) { return target; }

mlir::ParseResult mlir::loopy::hooks::parseIdle(OpAsmParser &parser, OperationState &state) {
  (void)parser.parseOptionalKeyword("quietly");
  return IdleOp::parse(parser, state);
}

/// Reports what the op in front of this one answers.
llvm::LogicalResult mlir::loopy::hooks::ask(mlir::Operation *op) {
  auto tiled = cast<Tiled>(op->getPrevNode());
  auto text = [](auto answer) { return failed(answer) ? "none" : show(plain(*answer)); };
  return op->emitError() << text(tiled.tiles({{7, 8}})) << ";" << text(tiled.flags({false}))
                         << ";" << text(tiled.words({"too"})) << ";"
                         << text(tiled.maps({UnitAttr::get(op->getContext())})) << ";"
                         << text(tiled.tileCount());
}
