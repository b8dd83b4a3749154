"""What the guest's udev makes of an adapter."""

from tests.boot.guest import port_path, usb_device
from tests.boot.steps import require

BRLTTY_TEMPLATE = "/usr/share/doc/brltty/examples/usb-template.rules"
BRLTTY_MARK = "/run/brltty-was-started"


def add_brltty_rules(guest):
    """Debian ships brltty's rules only as a template, with no devices in it and no unit to start. This adds both."""
    claim = 'ENV{PRODUCT}=="403/6001/*", GOTO="brltty_usb_run"'
    guest.run(f"sed '/BEGIN_USB_BRAILLE_DEVICES/a {claim}' {BRLTTY_TEMPLATE} >/etc/udev/rules.d/90-brltty.rules")
    unit = f"[Service]\nType=oneshot\nExecStart=touch {BRLTTY_MARK}\n"
    guest.write("/etc/systemd/system/brltty-device@.service", unit)


def require_ours(guest, side):
    """The adapter has a port, ModemManager is told to leave it alone, and brltty has not been asked for."""
    guest.wait_until(f"[ -e {port_path(side)} ]")
    guest.run("udevadm settle")
    port = guest.run(f"udevadm info --query=property {port_path(side)}").splitlines()
    require({"ID_USB_DRIVER=ftdi_sio", "ID_MM_DEVICE_IGNORE=1"} <= set(port), f"the port's properties are {port}")
    wanted = guest.run(f"udevadm info --query=property --property=SYSTEMD_WANTS {usb_device(side)}")
    require("brltty" not in wanted, f"the adapter has {wanted}")
    require(guest.attempt(f"[ -e {BRLTTY_MARK} ]")[0] != 0, "brltty was started")


def require_brltty_starts(guest):
    guest.wait_until(f"[ -e {BRLTTY_MARK} ]")


def require_no_driver(guest, side):
    interface = f"{usb_device(side)}:1.0"
    guest.wait_until(f"udevadm info --query=property {interface} 2>&1 | grep -q ID_MM_DEVICE_IGNORE")
    guest.run("udevadm settle")
    require(guest.attempt(f"[ -e {interface}/driver ]")[0] != 0, "the adapter has a driver")
