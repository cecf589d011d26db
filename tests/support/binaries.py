"""Small modules, edits to their words, and Arm's runner, for the tests of binaries."""

import json
import os
import re
import struct
import subprocess
from pathlib import Path

import numpy as np

from opgen import ir, spv
from opgen.dialects import spirv
from opgen.vgf import encoding, tables

TENSOR_DESCRIPTOR, INT8_FORMAT = 1000460000, 14


def graph_of(build, *inputs, name="main"):
    """`build` takes the arguments and returns the output, or a list of them."""
    graph = spirv.Graph.with_inputs(name, *inputs)
    with ir.InsertionPoint(graph.body):
        outputs = build(*graph.body.arguments)
    graph.set_outputs(*(outputs if isinstance(outputs, list) else [outputs]))
    return graph


def module_of(build, *inputs):
    return spv.make_module(graph_of(build, *inputs))


def ops_of(top, cls):
    return [op for op in top.walk() if isinstance(op, cls)]


def split(data):
    """Return the header, and each instruction as its opcode and operands."""
    words = struct.unpack(f"<{len(data) // 4}I", data)
    instructions, at = [], 5
    while at < len(words):
        size = words[at] >> 16
        instructions.append([words[at] & 0xFFFF, *words[at + 1 : at + size]])
        at += size
    return list(words[:5]), instructions


def join(header, instructions):
    words = list(header)
    for opcode, *operands in instructions:
        words += [len(operands) + 1 << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)


def validate(tool, data):
    command = [tool("spirv-val"), "--target-env", "vulkan1.3", "-"]
    done = subprocess.run(command, input=data, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def tables_of(module, weights, input_shape, output_shape):
    """The tables of a VGF file with one graph from int8 to int8, and int8 weights."""
    count = len(weights)
    given, taken = tables.Slot(0, count), tables.Slot(1, count + 1)
    segment = tables.Segment(
        "Graph",
        "only",
        0,
        ((0, (given, taken)),),
        (given,),
        (taken,),
        tuple((id, id) for id in range(count)),
        (0, 0, 0),
        (),
    )
    return tables.Tables(
        0,
        [tables.Module("Graph", "net", "main", "SPIRV", spv.serialize(module))],
        [
            *(tables.Resource("Constant", None, INT8_FORMAT, w.shape) for w in weights),
            tables.Resource("Input", TENSOR_DESCRIPTOR, INT8_FORMAT, input_shape),
            tables.Resource("Output", TENSOR_DESCRIPTOR, INT8_FORMAT, output_shape),
        ],
        [tables.Constant(id, w.tobytes()) for id, w in enumerate(weights)],
        [segment],
        (given,),
        ("x",),
        (taken,),
        ("y",),
    )


def vgf_of(*arguments):
    return encoding.encode(tables_of(*arguments))


def run_scenario(tool, directory, resources, command, x, output_shape):
    """Run int8 `x` through a graph on lavapipe, which is installed beside spirv-val."""
    np.save(directory / "x.npy", x)
    tensor = {"format": "VK_FORMAT_R8_SINT"}
    given = {"uid": "x", "dims": x.shape, "shader_access": "readonly", "src": "x.npy"}
    taken = {
        "uid": "y",
        "dims": output_shape,
        "shader_access": "writeonly",
        "dst": "y.npy",
    }
    ((verb, settings),) = command.items()
    bindings = [{"set": 0, "id": i, "resource_ref": uid} for i, uid in enumerate("xy")]
    scenario = {
        "resources": [
            *resources,
            {"tensor": tensor | given},
            {"tensor": tensor | taken},
        ],
        "commands": [{verb: settings | {"bindings": bindings}}],
    }
    (directory / "scenario.json").write_text(json.dumps(scenario))
    vulkan = Path(tool("spirv-val")).resolve().parents[1]
    exports = subprocess.check_output([tool("emulation_layer")], text=True)
    env = dict(re.findall(r"export (\w+)=(.*?)(?::\$\w+)?$", exports, re.MULTILINE))
    env["LD_LIBRARY_PATH"] += f":{vulkan / 'lib'}"
    env["VK_DRIVER_FILES"] = str(next(vulkan.glob("share/vulkan/icd.d/lvp_icd*.json")))
    done = subprocess.run(
        [tool("scenario_runner"), "--scenario", "scenario.json", "--output", "."],
        cwd=directory,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return np.load(directory / "y.npy").view(np.int8)


def run_vgf(tool, path, x, output_shape):
    resources = [{"graph": {"uid": "g", "src": path.name}}]
    command = {"dispatch_graph": {"graph_ref": "g"}}
    return run_scenario(tool, path.parent, resources, command, x, output_shape)
