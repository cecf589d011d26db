"""Debug names are kept, and other non-semantic instructions are read past."""

import re
import subprocess

import pytest
from binaries import ops_of, validate

from opgen import ir, spv
from opgen.dialects.spirv import tosa

TEXT = """
OpCapability Shader
OpCapability TensorsARM
OpCapability GraphARM
OpExtension "SPV_ARM_tensors"
OpExtension "SPV_ARM_graph"
OpExtension "SPV_KHR_non_semantic_info"
OpExtension "SPV_KHR_relaxed_extended_instruction"
%tosa = OpExtInstImport "TOSA.001000.1"
%debug = OpExtInstImport "NonSemantic.Graph.DebugInfo.1"
%other = OpExtInstImport "{set}"
OpMemoryModel Logical GLSL450
{strings}
OpDecorate %in DescriptorSet 0
OpDecorate %in Binding 0
OpDecorate %out DescriptorSet 0
OpDecorate %out Binding 1
%void = OpTypeVoid
%bool = OpTypeBool
%no = OpConstantFalse %bool
%int = OpTypeInt 32 0
%float = OpTypeFloat 32
%zero = OpConstant %int 0
%one = OpConstant %int 1
%three = OpConstant %int 3
%sizes = OpTypeArray %int %three
%shape = OpConstantComposite %sizes %one %one %one
%tensor = OpTypeTensorARM %float %three %shape
%pair = OpTypeStruct %tensor %tensor
%unused = OpGraphConstantARM %tensor 0
%pointer = OpTypePointer UniformConstant %tensor
%in = OpVariable %pointer UniformConstant
%out = OpVariable %pointer UniformConstant
%signature = OpTypeGraphARM 1 %tensor %tensor
{before}
OpGraphEntryPointARM %graph "main" %in %out
%graph = OpGraphARM %signature
%x = OpGraphInputARM %tensor %zero
%abs = OpExtInst %tensor %tosa ABS %x
{inside}
%fft = OpExtInst %pair %tosa RFFT2D %no %abs
%y = OpCompositeExtract %tensor %fft 1
OpGraphSetOutputARM %y %zero
OpGraphEndARM
{after}
"""


def assemble(tool, set="NonSemantic.Acme", before="", inside="", after=""):
    names = sorted({*re.findall(r"%s_(\w+)", after)})
    strings = "\n".join(f'%s_{name} = OpString "{name}"' for name in names)
    text = TEXT.format(
        set=set, strings=strings, before=before, inside=inside, after=after
    )
    command = [tool("spirv-as"), "--target-env", "vulkan1.3", "-", "-o", "-"]
    return subprocess.check_output(command, input=text.encode())


@pytest.mark.parametrize("place", ["before", "inside", "after"])
@pytest.mark.parametrize(
    "line",
    [
        "%note = OpExtInst %void %other 9 %one\n%more = OpExtInst %void %other 1 %note",
        "%note = OpExtInstWithForwardRefsKHR %void %other 2 %y",
    ],
)
def test_an_unknown_instruction_changes_nothing(tool, place, line):
    plain = spv.serialize(spv.deserialize(assemble(tool)))
    assert spv.serialize(spv.deserialize(assemble(tool, **{place: line}))) == plain


def test_its_result_is_no_value(tool):
    inside = "%n = OpExtInst %tensor %other 1\n%r = OpExtInst %tensor %tosa ABS %n"
    with pytest.raises(ir.Error, match="is not a value of this graph"):
        spv.deserialize(assemble(tool, inside=inside))


def test_a_semantic_set_is_still_refused(tool):
    inside = "%r = OpExtInst %tensor %other FAbs %x"
    with pytest.raises(ir.Error, match="load a dialect that defines it"):
        spv.deserialize(assemble(tool, "GLSL.std.450", inside=inside))


NAMES = """
%scope = OpExtInst %void %debug 1 %graph %s_net
%d1 = OpExtInst %void %debug 2 %scope %s_layer %abs
%d2 = OpExtInst %void %debug 3 %abs %s_magnitude
%d3 = OpExtInst %void %debug 3 %fft %s_real %zero
%d4 = OpExtInst %void %debug 3 %fft %s_imaginary %one
%d5 = OpExtInst %void %debug 3 %x %s_image
%d6 = OpExtInst %void %debug 3 %x %s_alias
%d7 = OpExtInst %void %debug 3 %unused %s_spare
%d8 = OpExtInst %void %debug 2 %scope %s_last %y
%d9 = OpExtInst %void %debug 3 %y %s_last
"""


def tensor_names(tool, data):
    text = subprocess.check_output([tool("spirv-dis"), "-"], input=data).decode()
    strings = dict(re.findall(r'(%\w+) = OpString "(.*)"', text))
    found = re.findall(r"DebugTensor %\w+ (%\w+)(?: %uint_(\d))?", text)
    return sorted((strings[name], member) for name, member in found)


def test_the_names_of_tensors_survive_a_binary_and_text(tool):
    data = assemble(tool, after=NAMES)
    validate(tool, data)
    module = spv.deserialize(data)
    assert ops_of(module, tosa.Abs)[0].location.name == "layer"
    for each in module, ir.parse(ir.to_text(module, debug_info=True)):
        again = spv.serialize(each, debug_info=True)
        validate(tool, again)
        assert tensor_names(tool, again) == tensor_names(tool, data)
        assert ops_of(spv.deserialize(again), tosa.Abs)[0].location.name == "layer"
    assert len(tensor_names(tool, data)) == 7
