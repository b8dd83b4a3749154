"""The umpire's desk: chores of the wargames of 1971, each a small question-and-answer program.

Each aid works out its answer as plain sentences, which a seat prints in brackets and the command line prints bare.
"""
