"""The kiosk on a booted Linux, under QEMU. `make boot-test` runs it; it is too slow for `make test`."""
