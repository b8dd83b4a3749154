"""Web lines in memory, with a stand-in for the browser that keeps every frame."""

import json

from serial_console.seats.seat_strings import parse_seat
from serial_console.seats.spec import make_line, seat_on

from tests.support.wires import Wire


class Page(Wire):
    """It can be used like a wire. `frames` is all that it was sent, and `state` is what the page would now hold."""

    tab, takes_over, dismissal = "one", False, None

    def __init__(self, clock, line):
        super().__init__(clock, line.listener.profile)
        self.line, self.listener = line, line.listener
        self.frames, self.state = [], {}

    def connect(self):
        self.clock.call(self.line.admit, self)
        return self

    def post(self, message):
        self.frames.append(message)
        if isinstance(message, bytes):
            self.write(message)
        else:
            self.state |= json.loads(message)

    def dismiss(self, refusal):
        self.dismissal = str(refusal)

    def send(self, data, wait=0.001):
        self.clock.call_soon(self.line.take_keys, self, data.decode())
        self.clock.advance(wait)


def web_seat(clock, options="", baud=0, watching=False):
    """Its `page` is connected."""
    spec = parse_seat(f"web,{options}", baud, watching)
    seat = clock.call(seat_on, make_line(spec), spec)
    seat.page = Page(clock, seat.line).connect()
    return seat
