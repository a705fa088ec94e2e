"""The ways in which a kernel can fail."""

LACKS_INSTRUCTION = 77  # the exit status for Unsupported


class Unsupported(Exception):
    """The emulator lacks an instruction or a feature. The kernel may well be correct."""


class Fault(Exception):
    """The kernel did what the hardware forbids, such as leaving its shared or private memory."""


class PageFault(Fault):
    """The kernel touched global memory that nobody has allocated."""

    def __init__(self, address: int, size: int) -> None:
        super().__init__(f"{size} bytes at {address:#x} are outside every allocation")
        self.address = address


class Trap(Fault):
    """The kernel aborted."""
