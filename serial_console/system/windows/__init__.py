"""The calls of Windows. Each has the meaning that `posix` gives it."""

from serial_console.system.windows.console import *  # noqa: F403
from serial_console.system.windows.devices import *  # noqa: F403
from serial_console.system.windows.files import *  # noqa: F403
from serial_console.system.windows.loop import *  # noqa: F403
from serial_console.system.windows.programs import *  # noqa: F403
