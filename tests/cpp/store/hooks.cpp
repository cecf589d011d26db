// The hooks of the store dialect. opgen only ever adds to this file.

#include "Store.h"

namespace {

template <typename T>
void show(mlir::InFlightDiagnostic &out, const char *name, mlir::FailureOr<T> answer) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (mlir::failed(answer))
    stream << "none";
  else if constexpr (llvm::is_one_of<T, llvm::SmallVector<int64_t>,
                                     llvm::SmallVector<mlir::Type>>::value)
    llvm::interleaveComma(*answer, stream);
  else if constexpr (std::is_same_v<T, mlir::Value>)
    stream << answer->getType();
  else
    stream << *answer;
  out << name << "=" << text << ";";
}

} // namespace

mlir::FailureOr<int64_t> mlir::store::hooks::handleBits(mlir::Type) { return 12; }

mlir::FailureOr<int64_t> mlir::store::hooks::loadCycles(mlir::Operation *, int64_t lanes) {
  return 6 + lanes;
}

llvm::LogicalResult mlir::store::hooks::report(mlir::Operation *op) {
  Value value = op->getOperand(0);
  InFlightDiagnostic out = op->emitError();
  if (auto sized = dyn_cast<measures::Sized>(value.getType())) {
    show(out, "bits", sized.bits());
    show(out, "bytes", sized.bytes());
    show(out, "row", sized.row(2));
  }
  if (auto cost = value.getDefiningOp<measures::Cost>()) {
    show(out, "cycles", cost.cycles(2));
    show(out, "seconds", cost.seconds(0.5));
    show(out, "is_cheap", cost.isCheap());
    show(out, "name", cost.name_());
  }
  if (auto layout = value.getDefiningOp<Layout>()) {
    show(out, "sizes", layout.sizes({5}));
    show(out, "source", layout.source());
    show(out, "kinds", layout.kinds({value}));
    show(out, "is_flat", layout.isFlat());
  }
  if (auto tagged = op->getAttrOfType<Tagged>("note")) {
    show(out, "tag", tagged.tag());
    show(out, "itself", tagged.itself());
  }
  return out;
}
