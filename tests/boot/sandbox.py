"""Configs that `kiosk --check` refuses really fail under the service, and what it advises really works."""

from tests.boot.kiosk import CONFIG, STATE, line_states
from tests.boot.steps import require

OVERRIDES = "/etc/systemd/system/himmelbett.service.d"
FOREIGN_PORT = "/dev/ttyprintk"  # This terminal needs no hardware, and is of no kind that the unit allows.
# Each of these seats lets the service start, and is then of no use.
USELESS_SEATS = {
    "pty:/tmp/hidden": "nobody could see",
    "pty:/dev/shm/shared": "nobody could follow",
    "listen:23": "may not listen",
    "/root/port": "cannot see",
    FOREIGN_PORT: "may not open",
}


def compare(guest):
    guest.run(f"cp {CONFIG} /root/kiosk.toml; ln -s /dev/ttyS0 /root/port")
    guest.run(f"modprobe ttyprintk; udevadm settle; chgrp dialout {FOREIGN_PORT}; chmod 660 {FOREIGN_PORT}")
    _compare_useless_seats(guest)
    _compare_impossible_link(guest)
    _compare_advice(guest)
    guest.run(f"cp /root/kiosk.toml {CONFIG}")


def _compare_useless_seats(guest):
    for seat, words in USELESS_SEATS.items():
        _configure(guest, [seat])
        _require_refusal(guest, words)
    _configure(guest, USELESS_SEATS)
    guest.run("systemctl restart himmelbett")
    for link in ("/tmp/hidden", "/dev/shm/shared"):
        require(guest.attempt(f"test -c {link}")[0] != 0, f"root can follow {link}")
    lines = line_states(guest)
    require(lines[-2:] == ["down", "down"], f"the lines are {lines}")
    require(not _takes_calls(guest, 23), "the service listens on port 23")
    guest.run("journalctl --sync")
    require("may not listen" in guest.run("journalctl --unit=himmelbett --boot"), "the log does not give the cause")


def _compare_impossible_link(guest):
    _configure(guest, ["pty:/run/link"])
    _require_refusal(guest, "cannot make the link")
    require(guest.attempt("systemctl restart himmelbett")[0] != 0, "the service made a link in /run")


def _compare_advice(guest):
    seats = [f"pty:{STATE}/link", "pty", "listen:2323", "web:0.0.0.0:1972"]
    _configure(guest, seats)
    guest.run(f"himmelbett kiosk {CONFIG} --check")
    _configure(guest, [FOREIGN_PORT, *seats])
    guest.run(f"mkdir {OVERRIDES}")
    guest.write(f"{OVERRIDES}/override.conf", f"[Service]\nDeviceAllow={FOREIGN_PORT} rw\n")
    guest.run(f"himmelbett kiosk {CONFIG} --check; systemctl daemon-reload; systemctl restart himmelbett")
    guest.run(f"test -c {STATE}/link")
    require(_takes_calls(guest, 2323), "the service does not listen on port 2323")
    require(_takes_calls(guest, 1972), "the service does not serve the page")
    require(line_states(guest)[0] == "up", f"{FOREIGN_PORT} is down although the unit allows it")
    guest.run(f"rm -r {OVERRIDES}")


def _configure(guest, seats):
    tables = "".join(f'[[table]]\nbomber = "{seat}"\nfighter = "machine"\n' for seat in seats)
    guest.write(CONFIG, f'state_dir = "{STATE}"\n{tables}')


def _require_refusal(guest, words):
    status, output = guest.attempt(f"himmelbett kiosk {CONFIG} --check")
    require(status == 2 and words in output, f"--check ended with status {status}, saying: {output}")


def _takes_calls(guest, port):
    return guest.attempt(f"bash -c ': </dev/tcp/127.0.0.1/{port}'")[0] == 0
