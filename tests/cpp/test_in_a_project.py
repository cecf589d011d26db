"""Generated sources drop into a project of the user's, beside MLIR's own dialects."""

import subprocess
from pathlib import Path

from cpp import JOBS, generate

CELLS = (
    "opgen: 1\ndialect: cells\ntypes: {Cell: {mnemonic: cell, parameters: {size: Int}}}"
)
TOY = """
    opgen: 1
    dialect: toy
    ops:
      grow:
        attributes: {flags: arith.FastMath}
        operands: {cell: "cells.Cell[N]", tensor: "spirv.Tensor[f32, M]"}
        where: ['"nnan" in flags']
        results: {out: "cells.Cell[N * M]"}
    """
PROJECT = """
    cmake_minimum_required(VERSION 3.20)
    project(Mine LANGUAGES C CXX)
    find_package(MLIR REQUIRED CONFIG)
    add_subdirectory(out/toy)
    add_executable(mine main.cpp)
    target_link_libraries(mine PRIVATE MLIRToyDialect)
    """
MAIN = """
    #include "Toy.h"
    using namespace mlir;

    int main() {
      MLIRContext context;
      context.loadDialect<toy::ToyDialect>();
      OpBuilder builder(&context);
      Location here = builder.getUnknownLoc();
      Block block;
      Value cell = block.addArgument(cells::CellType::get(&context, 3), here);
      Value tensor = block.addArgument(spirv::TensorArmType::get({5}, builder.getF32Type()), here);
      auto flags = arith::FastMathFlagsAttr::get(&context, arith::FastMathFlags::nnan);
      auto op = toy::GrowOp::create(builder, here, cell, tensor, flags);
      llvm::outs() << op.getOut().getType();
      op->destroy();
    }
    """


def test_a_builder_infers_in_a_project_of_the_users(write, tool, tmp_path):
    write("cells/ops.yaml", CELLS)
    write("toy/ops.yaml", TOY)
    write("CMakeLists.txt", PROJECT)
    write("main.cpp", MAIN)
    generate([tmp_path / "cells", tmp_path / "toy"], tmp_path / "out")
    config = Path(tool("mlir-opt-22")).resolve().parents[1] / "lib/cmake/mlir"
    for command in (
        [tool("cmake"), "-S", ".", "-B", "build", f"-DMLIR_DIR={config}"],
        [tool("cmake"), "--build", "build", "--parallel", JOBS],
        ["build/mine"],
    ):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert not done.returncode, (done.stdout + done.stderr)[-4000:]
    assert done.stdout == "!cells.cell<15>"
