"""The machine players. Each is handed its own side's reports and nothing else.

Apart from machine.py they are plain functions of integer arrays, like the firmware, so that they can be compiled.
"""
