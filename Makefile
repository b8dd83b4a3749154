# Everything here works on a fresh clone with Python 3.11 or later. Only the services and their boot test need root.
PYTHON ?= python3
VENV ?= .venv
BAUD ?= $(if $(filter screen,$(VIEW)),9600,2400)
SIDE ?= bomber
VIEW ?= paper
BOOT_CACHE ?= .boot-test
PROFILE = $(if $(filter screen,$(VIEW)),vt100,glass)
# Unless SIDE is given, the player chooses at the menu.
WEB_MENU = $(if $(filter file,$(origin SIDE)),--menu)
WEB = $(if $(LAN),web:0.0.0.0:1972,web)
# The page starts at a Teletype's own speed, unless BAUD is given.
WEB_BAUD = $(if $(filter file,$(origin BAUD)),,--baud $(BAUD))
BIN = $(VENV)/bin

.PHONY: play drills web web-duel duel serve demo pdp8 site analysis bytecode test test-all test-windows soak lint lint-page lint-workflows bench boot-test pack-kiosk install-kiosk uninstall-kiosk install-server uninstall-server clean
.DEFAULT_GOAL = play

play: $(VENV)/has-play
	@$(BIN)/himmelbett play --$(SIDE) console,$(PROFILE) --baud $(BAUD) $(ARGS) || [ $$? = 130 ]

drills: $(VENV)/has-play
	@$(BIN)/himmelbett drills --seat console,$(PROFILE) --baud $(BAUD) $(ARGS) || [ $$? = 130 ]

web: $(VENV)/has-play
	@$(BIN)/himmelbett play --$(SIDE) $(WEB),open --$(if $(filter bomber,$(SIDE)),fighter,bomber) machine $(WEB_MENU) \
	  $(WEB_BAUD) $(ARGS) || [ $$? = 130 ]

web-duel: $(VENV)/has-play
	@$(BIN)/himmelbett play --bomber $(WEB) --fighter $(WEB) $(WEB_BAUD) $(ARGS) || [ $$? = 130 ]

duel: $(VENV)/has-play
	@$(BIN)/himmelbett play --bomber pty,coach,$(PROFILE) --fighter pty,coach,$(PROFILE) --baud $(BAUD) $(ARGS) \
	  || [ $$? = 130 ]

serve: $(VENV)/has-play
	@$(BIN)/himmelbett serve $(WEB_BAUD) $(ARGS) || [ $$? = 130 ]

demo: $(VENV)/has-play
	@$(BIN)/himmelbett demo --baud $(BAUD) || [ $$? = 130 ]

pdp8: $(VENV)/has-play
	@$(BIN)/himmelbett pdp8 --$(SIDE) console --baud $(BAUD) $(ARGS) || [ $$? = 130 ]

# ADDRESS is where the site will be published. Only the picture for links needs it. SERVER is where its visitors may play a friend.
site: $(VENV)/has-play node_modules/.package-lock.json
	@$(BIN)/python -m serial_console.site.build site $(if $(ADDRESS),--address '$(ADDRESS)') \
	  $(if $(SERVER),--server '$(SERVER)')

analysis: $(VENV)/has-analysis

# `test` leaves out the tests that are marked slow, and `test-all` runs every one.
# An installed program has its bytecode, so tests and measurements do too, even under PYTHONDONTWRITEBYTECODE.
bytecode: $(VENV)/has-test
	@$(BIN)/python -m compileall -q firmware himmelbett pdp8 teletype tactics serial_console

# Every worker imports every test, so their bytecode is kept too.
# The tests often wait for the program, so there is one worker more than there are processors.
test: SELECTION = -m 'not slow'
test test-all: bytecode
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(SELECTION) $(ARGS)

# Wine's folder and Windows' Python are kept in .wine-test.
test-windows: $(VENV)/has-test
	$(BIN)/pytest tests/windows/test_*.py $(ARGS)

soak: $(VENV)/has-test
	$(BIN)/python -m tests.support.simulator $(or $(GAMES),10000) $(SEED)
	$(BIN)/python -m tests.support.server_simulator $(or $(GAMES),10000) $(SEED)

lint: $(VENV)/has-lint lint-page lint-workflows
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_windows_cache --exclude 'lines/(device|exclusive|pty|rivals)\.py' serial_console
	$(BIN)/lint-imports --no-cache

ifneq ($(shell command -v npm),)
test-all bench: node_modules/.package-lock.json
lint-page: node_modules/.package-lock.json
	node_modules/.bin/eslint
	node_modules/.bin/tsc
else
lint-page:
	@echo "The page's checks were skipped, because npm is not installed."; [ -z "$$CI" ]
endif

lint-workflows:
ifneq ($(shell command -v actionlint),)
	actionlint
else
	@echo "The workflows' check was skipped, because actionlint is not installed."; [ -z "$$CI" ]
endif

bench: bytecode
	$(BIN)/python -m tests.bench $(ARGS)

# The guest's image and the logs are kept in BOOT_CACHE. Building the image needs root.
boot-test:
	@$(PYTHON) -B -m tests.boot --cache '$(BOOT_CACHE)' $(ARGS)

# STICK names the folder where a USB stick is mounted.
pack-kiosk: | $(BIN)/pip
	@PYTHON='$(BIN)/python' STICK='$(STICK)' sh serial_console/service/install/$@.sh

# DESTDIR names a staging root, in which nothing is started.
install-kiosk install-server:
	@PYTHON='$(PYTHON)' DESTDIR='$(DESTDIR)' sh serial_console/service/install/install.sh $(@:install-%=%)

uninstall-kiosk uninstall-server:
	@DESTDIR='$(DESTDIR)' sh serial_console/service/install/uninstall.sh $(@:uninstall-%=%)

clean:
	rm -rf $(VENV) .tools .wine-test node_modules site build dist *.egg-info .*_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "Himmelbett needs Python 3.11 or later. Name one with: make PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -m venv $(VENV) >/dev/null 2>&1 || { rm -rf $(VENV); \
	  echo "Python could not make $(VENV). On Debian, Ubuntu or Raspberry Pi OS: sudo apt install python3-venv"; exit 1; }

# Only the site and the checks of the page need Node.js.
node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund

# Each stamp stands for one extra of pyproject.toml; playing needs none.
$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	@echo "Setting up $(VENV) for $*..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.$(if $(filter play,$*),,[$*])'
	@touch $@
