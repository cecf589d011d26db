"""The version, capabilities and extensions that a module needs."""

from __future__ import annotations

from opgen import ir

from . import capabilities
from .dialect import spirv

# What the choice of a memory model or an addressing model brings with it.
_SHADER = ir.Availability(None, (), ("Shader",))
_ADDRESSES = ir.Availability(None, (), ("Addresses",))
_MODELS = {
    "Simple": _SHADER,
    "GLSL450": _SHADER,
    "OpenCL": ir.Availability(None, (), ("Kernel",)),
    "Vulkan": ir.Availability(
        "v1.5", ("SPV_KHR_vulkan_memory_model",), ("Shader", "VulkanMemoryModel")
    ),
    "Logical": ir.Availability(),
    "Physical32": _ADDRESSES,
    "Physical64": _ADDRESSES,
    "PhysicalStorageBuffer64": ir.Availability(
        "v1.5", (), ("PhysicalStorageBufferAddresses",)
    ),
}


class Requirements:
    """What a module states, and then what each of its parts adds, in that order."""

    def __init__(self, module: spirv.Module) -> None:
        self.minor_version = 0
        self.capabilities: dict[int, None] = {}
        self.extensions: dict[str, None] = {}
        self._seen: set[ir.Availability] = set()
        if stated := module.vce_triple:
            self.add(
                ir.Availability(stated.version, stated.extensions, stated.capabilities)
            )
        self.add(_MODELS[module.memory_model])
        self.add(_MODELS[module.addressing_model])

    def add(self, needed: ir.Availability) -> None:
        if needed in self._seen:
            return
        self._seen.add(needed)
        if needed.version is not None:
            minor = spirv.VersionAttr.to_number(needed.version)
            self.minor_version = max(self.minor_version, minor)
        numbers = map(spirv.CapabilityAttr.to_number, needed.capabilities)
        self.capabilities.update(dict.fromkeys(numbers))
        self.extensions.update(dict.fromkeys(needed.extensions))

    def complete(self) -> None:
        """Add what the capabilities and extensions need in turn."""
        for number in self.capabilities:
            self._enable(spirv.CapabilityAttr.from_number(number))
        for name in self.extensions:
            least = capabilities.EXTENSION_VERSIONS.get(name, 0)
            self.minor_version = max(self.minor_version, least)

    def _enable(self, capability: str) -> None:
        """An extension is preferred, since a newer version asks more of a driver."""
        since = [v for v, names in capabilities.CORE.items() if capability in names]
        if since and since[0] <= self.minor_version:
            return
        extensions = [
            name for name, names in capabilities.EXTENDED.items() if capability in names
        ]
        if any(name in self.extensions for name in extensions):
            return
        if extensions:
            self.extensions[extensions[0]] = None
        elif since:
            self.minor_version = since[0]

    def triple(self) -> spirv.Vce:
        """An extension that the attribute cannot name is left to be deduced again."""
        return spirv.Vce(
            spirv.VersionAttr.from_number(self.minor_version),
            [spirv.CapabilityAttr.from_number(each) for each in self.capabilities],
            [
                spirv.ExtensionAttr.from_number(spirv.ExtensionAttr.cases[name])
                for name in self.extensions
                if name in spirv.ExtensionAttr.cases
            ],
        )
