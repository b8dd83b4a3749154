#!/bin/sh
# cloud-init runs this early in every boot. It leaves all that is slow to himmelbett-setup.service.
set -eu
cd "$(dirname "$0")/../../.."
. serial_console/sd_card/install/common.sh
setup=himmelbett-setup.service

sh $card_data/imager-settings.sh || echo "Himmelbett could not guard the Imager's settings against a power cut." >&2
# This cannot wait, because cloud-init's next step may give the whole card to the root.
sh $card_data/partition.sh || echo "Himmelbett could not make a partition for its games." >&2

if ! cmp -s $card_data/$setup "$root$units/$setup" || [ ! -L "$root$wants/$setup" ]; then
  put 644 $card_data/$setup $units/$setup
  enable_unit $setup multi-user.target
  systemctl daemon-reload
  systemctl start --no-block $setup
fi
