"""What the tape holds besides the firmware: the dialogue, in the firmware's subset plus `while`, `global` and `:=`.

It is only ever run compiled. Each side is a task that runs the same code, and gives way to the other whenever it must
wait. A module's name with a type and no value is a variable, of which each task has its own. Arrays are shared.
"""
