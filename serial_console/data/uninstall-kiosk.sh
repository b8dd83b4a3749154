#!/bin/sh
# Run by `sudo make uninstall-kiosk`. The config and the saved games are the operator's, and stay.
set -eu
root=${DESTDIR:-}

if [ -z "$root" ]; then
  [ "$(id -u)" = 0 ] || { echo "This changes the system. Run: sudo make uninstall-kiosk" >&2; exit 1; }
  systemctl stop himmelbett || true
fi
rm -rf "$root/opt/himmelbett"
rm -f "$root/usr/local/bin/himmelbett" "$root/etc/udev/rules.d/99-himmelbett.rules" "$root/etc/sysusers.d/himmelbett.conf" \
  "$root/etc/systemd/system/himmelbett.service" "$root/etc/systemd/system/multi-user.target.wants/himmelbett.service"
if [ -z "$root" ]; then
  systemctl daemon-reload || true
  udevadm control --reload || true
fi
echo "Removed. Kept: $root/etc/himmelbett, $root/var/lib/himmelbett, and the user himmelbett who owns them."
