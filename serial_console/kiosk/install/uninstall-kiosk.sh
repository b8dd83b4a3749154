#!/bin/sh
# Run by `sudo make uninstall-kiosk`. The config and the saved games are the operator's, and stay.
set -eu
root=${DESTDIR:-}

if [ -z "$root" ]; then
  [ "$(id -u)" = 0 ] || { echo "This changes the system. Run: sudo make uninstall-kiosk" >&2; exit 1; }
  systemctl stop himmelbett || true
fi
# The service goes first and the program last, so that no boot after a power cut starts half a program.
for file in /etc/systemd/system/multi-user.target.wants/himmelbett.service /etc/systemd/system/himmelbett.service \
  /usr/local/bin/himmelbett /etc/udev/rules.d/99-himmelbett.rules /etc/sysusers.d/himmelbett.conf; do
  rm -f "$root$file" "$root$file.new"
done
rm -rf "$root/opt/himmelbett"
if [ -z "$root" ]; then
  systemctl daemon-reload || true
  udevadm control --reload || true
fi
echo "Removed. Kept: $root/etc/himmelbett, $root/var/lib/himmelbett, and the user himmelbett who owns them."
