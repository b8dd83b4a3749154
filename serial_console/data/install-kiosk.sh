#!/bin/sh
# Run by `sudo make install-kiosk`, from the top of the clone. Running it again upgrades, and keeps the config.
set -eu
umask 022
root=${DESTDIR:-}
python=${PYTHON:-python3}
data=serial_console/data

fail() { echo "$1" >&2; exit 1; }

[ -n "$root" ] || [ "$(id -u)" = 0 ] || fail "This changes the system. Run: sudo make install-kiosk"
command -v systemd-sysusers >/dev/null || fail "The kiosk's service needs systemd."
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "Himmelbett needs Python 3.11 or later."
[ -z "$root" ] || root=$(mkdir -p "$root" && cd "$root" && pwd)

"$python" -m venv "$root/opt/himmelbett" >/dev/null 2>&1 || fail "Python has no venv. Run: sudo apt install python3-venv"
# Built from a copy, so as to leave nothing of root's in the clone.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R firmware teletype tactics serial_console pyproject.toml README.md LICENSE "$copy"
"$root/opt/himmelbett/bin/python" -m pip install --quiet --disable-pip-version-check "$copy"

mkdir -p "$root/usr/local/bin"
printf '#!/bin/sh\nexec /opt/himmelbett/bin/python -I -m serial_console "$@"\n' >"$root/usr/local/bin/himmelbett"
chmod 755 "$root/usr/local/bin/himmelbett"
install -D -m 644 $data/himmelbett.service "$root/etc/systemd/system/himmelbett.service"
install -D -m 644 $data/99-himmelbett.rules "$root/etc/udev/rules.d/99-himmelbett.rules"
install -D -m 644 $data/himmelbett.sysusers "$root/etc/sysusers.d/himmelbett.conf"
mkdir -p "$root/etc/systemd/system/multi-user.target.wants"
ln -sf ../himmelbett.service "$root/etc/systemd/system/multi-user.target.wants/himmelbett.service"
config=/etc/himmelbett/kiosk.toml
[ -e "$root$config" ] || install -D -m 640 $data/kiosk.toml "$root$config"  # It may come to hold pass phrases.

if [ -n "$root" ]; then
  echo "Staged in $root. On that system, run: systemd-sysusers && chgrp himmelbett $config"
  exit 0
fi
systemd-sysusers himmelbett.conf
chgrp himmelbett $config
udevadm control --reload || echo "udev could not be told. Restart the machine." >&2
systemctl daemon-reload
systemctl restart himmelbett || fail "The kiosk did not start. See: journalctl -u himmelbett"
echo "The kiosk is running, and will start at every boot. Its config is $config. See how it is with: himmelbett status"
