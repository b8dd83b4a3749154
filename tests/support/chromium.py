"""How the tests and the benchmarks start Chromium."""

# It would otherwise call home at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
