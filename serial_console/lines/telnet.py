"""The little of telnet that a typewriter needs: bytes in, keys and replies out. RFC 854, and RFC 2217 for ports."""

import struct
from collections.abc import Callable, Generator

from teletype.terminal.profiles import Profile

IAC, DONT, DO, WONT, WILL, SB, SE = 255, 254, 253, 252, 251, 250, 240
FIRST_COMMAND = 236
BINARY, ECHO, NO_GO_AHEAD, COM_PORT = 0, 1, 3, 44
SET_BAUD, SET_DATA_BITS, SET_PARITY, SET_STOP_BITS, SET_CONTROL = 1, 2, 3, 4, 5
SERVER_REPLY = 100
STOP_BIT_CODES = {1: 1, 2: 2, 1.5: 3}
COMMAND_KEYS = {243: b"\x03", 244: b"\x03", 247: b"\b", 248: b"\x15"}  # Break, interrupt, erase, erase line.
LONGEST_SUBNEGOTIATION = 256
CHARACTER_AT_A_TIME = ((WILL, ECHO), (WILL, NO_GO_AHEAD))
SERIAL_PORT = ((WILL, BINARY), (DO, BINARY), (WILL, COM_PORT))


class Telnet:
    def __init__(self, offers: tuple[tuple[int, int], ...] = (), port_settings: bytes = b"") -> None:
        self.outgoing = b"".join(bytes([IAC, *offer]) for offer in offers)
        self.port_reports: Callable[[int], None] = lambda baud: None
        self._settled = set(offers)  # Saying each thing once rules out an endless negotiation.
        self._port_settings = port_settings
        self._keys = bytearray()
        self._parser = self._parse()
        next(self._parser)

    def keys(self, data: bytes) -> bytes:
        for code in data:
            self._parser.send(code)
        keys, self._keys = bytes(self._keys), bytearray()
        return keys

    def _parse(self) -> Generator[None, int, None]:
        while True:
            if (code := (yield)) != IAC:
                self._keys.append(code)
            elif (command := (yield)) in (DO, DONT, WILL, WONT):
                self._negotiate(command, (yield))
            elif command == SB:
                yield from self._subnegotiation()
            elif command == IAC:
                self._keys.append(IAC)
            elif command < FIRST_COMMAND:
                self._keys += bytes([IAC, command])  # No telnet sends this: it was RUBOUT with its parity bit.
            else:
                self._keys += COMMAND_KEYS.get(command, b"")

    def _subnegotiation(self) -> Generator[None, int, None]:
        body = bytearray()
        while len(body) < LONGEST_SUBNEGOTIATION:
            if (code := (yield)) == IAC and (code := (yield)) == SE:
                break
            body.append(code)
        if body[:2] == bytes([COM_PORT, SERVER_REPLY + SET_BAUD]):
            self.port_reports(int.from_bytes(body[2:]))

    def _negotiate(self, command: int, option: int) -> None:
        if (command, option) == (DO, COM_PORT):
            self.outgoing += self._port_settings
            self._port_settings = b""
        if command in (DO, WILL):
            yes, no = (WILL, WONT) if command == DO else (DO, DONT)
            if (yes, option) not in self._settled:
                self._settled.add((yes, option))
                self.outgoing += bytes([IAC, yes if option in (BINARY, NO_GO_AHEAD) else no, option])


def port_settings(profile: Profile, baud: float) -> bytes:
    """No parity and no flow control, as on a port of our own."""
    settings = {
        SET_BAUD: struct.pack("!I", round(baud)).replace(b"\xff", b"\xff\xff"),
        SET_DATA_BITS: bytes([profile.data_bits]),
        SET_PARITY: b"\1",
        SET_STOP_BITS: bytes([STOP_BIT_CODES[profile.stop_bits]]),
        SET_CONTROL: b"\1",
    }
    return b"".join(bytes([IAC, SB, COM_PORT, name, *value, IAC, SE]) for name, value in settings.items())
