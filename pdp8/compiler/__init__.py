"""A compiler from the firmware's subset of Python to word code, written out as PAL.

A function passes through `folding`, `generator`, `peephole` and `linker`. `word_code` says what they hand on.
"""
