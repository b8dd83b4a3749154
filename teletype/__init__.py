"""Words and paper: dialogue, maps, screens, character codes, the carriage and the arithmetic of pacing.

Bytes and the time come in, and bytes go out. Nothing here opens a port, reads a clock or sees the referee's memory.
"""
