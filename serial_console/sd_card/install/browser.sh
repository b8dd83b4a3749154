#!/bin/sh
# cage runs this as its only program. In an --app window, the page sees every key before the browser does.
# A part of Chromium that is slow to start usually gives up after 15 seconds, and the page is then never loaded.
exec chromium --kiosk --app=http://127.0.0.1:1974/screen --ozone-platform=wayland --ipc-connection-timeout=300 \
  --no-first-run --noerrdialogs --password-store=basic --disk-cache-size=1 \
  --disable-pinch --disable-features=OverscrollHistoryNavigation \
  --disable-background-networking --disable-component-update --disable-sync
