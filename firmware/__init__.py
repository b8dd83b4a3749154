"""The minicomputer's program: Bell's rules, as 12-bit words in one array. Read core_map.py first, then referee.py.

It knows nothing of words, lines or time. After start-up it allocates nothing, and every loop has a fixed bound.
"""
