"""The compiled program on our emulator: its routines one at a time, and its two typewriters."""

from firmware.core_map import LARGEST_WORD
from pdp8.compiler.word_code import Op
from pdp8.emulator.processor import Processor, Stop
from pdp8.program import LOADERS, START, build

DIRT = 0o5252
PATIENCE = 5_000_000  # Instructions: 13 seconds of a real machine.
HALT = 0o7402


def call(processor, program, name, *arguments):
    """Call a routine from a few words of word code in the loaders' page, and return its result."""
    code = []
    for op, value in [*((Op.PUSH, one) for one in arguments[:-1]), *((Op.LOAD, one) for one in arguments[-1:])]:
        code += [op.value << 7, value]
    symbols = program.symbols
    code += [Op.CALL.value << 7, symbols[name], Op.DEVICE.value << 7, HALT]
    processor.core[LOADERS : LOADERS + len(code)] = code
    processor.core[symbols["PC"]], processor.core[symbols["SP"]] = LOADERS - 1, symbols["STACK1"] - 1
    processor.start(symbols["NEXT"])
    assert processor.run(PATIENCE) == Stop.HALT
    return processor.ac & LARGEST_WORD


class Tape:
    """The tape, loaded into dirty core and started. Each side is "bomber" or "fighter"."""

    def __init__(self, fill=DIRT):
        self.program = build()
        self.processor = Processor(self.program.words, START, fill)
        self.teletypes = dict(zip(("bomber", "fighter"), self.processor.teletypes, strict=True))
        self.settle()

    def settle(self):
        assert self.processor.run(PATIENCE) == Stop.IDLE

    def press(self, side, keys):
        for key in keys:
            self.teletypes[side].strike(key)
            self.settle()

    def type(self, side, *lines):
        """Returns the paper that is new since the last look."""
        self.press(side, "".join(f"{line}\r" for line in lines).encode())
        return self.read(side)

    def read(self, side):
        return self.teletypes[side].take_paper().decode().replace("\r\n\0\0", "\n")

    def codes(self, side):
        return bytes(self.teletypes[side].paper)
