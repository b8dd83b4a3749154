"""The minicomputer's program: Bell's rules, as 12-bit words in one array. Read core_map.py first, then referee.py.

It knows nothing of words, lines or time. After start-up it allocates nothing, and every loop has a fixed bound.
In Bell's game every value, even in the middle of an expression, lies in 0..4095, so a PDP-8 can run it as it stands.
"""
