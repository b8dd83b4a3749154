"""Bell's referee on a 4K PDP-8: the compiler that makes its paper tape, and an emulator that runs it."""
