"""The two things that Python cannot say. The compiler makes one instruction of each call."""


def device(accumulator: int, instruction: int) -> bool:
    """Obey an input or output instruction of the PDP-8, and return whether it skipped."""
    raise RuntimeError("only a PDP-8 has these devices")


def pause() -> None:
    """Let the other side's task run until it pauses too."""
    raise RuntimeError("only the interpreter has tasks")
