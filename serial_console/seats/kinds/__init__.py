"""The kinds of place that a seat string can name, by the word that begins it."""

from serial_console.seats.kinds import console, device, listen, machine, pty, server, tape, web
from serial_console.seats.spec import Kind

KINDS: dict[str, Kind] = {
    "": device.DeviceKind(),
    "console": console.ConsoleKind(),
    "pty": pty.PtyKind(),
    "tape": tape.TapeKind(),
    "machine": machine.MachineKind(),
    "listen": listen.ListenKind(),
    "web": web.WebKind(),
    "socket": server.SocketKind(),
    "rfc2217": server.Rfc2217Kind(),
}
