#!/bin/sh
# cloud-init notes that it has applied each of the Imager's settings long before the result is safely on the card.
# So its notes are withdrawn at every boot, until one boot has come to its end and been flushed.
set -eu
. serial_console/service/install/services.sh
notes=$root/var/lib/cloud/instance/sem
mark=$root/var/lib/himmelbett-first-boot-unfinished

# This is among its last notes. If it is there without our mark, the Pi was set up whole, and is left as it is.
[ -e "$mark" ] || [ ! -e "$notes/config_scripts_user" ] || exit 0
touch "$mark"
rm -f "$notes"/config_*
flush -f "$mark"
systemd-run --quiet --no-block --service-type=oneshot --property=After=cloud-final.service \
  sh -c "sync && rm '$mark' && sync"
