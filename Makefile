PYTHON ?= python3
EXTRAS ?= test
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
# Three workers keep two cores busy, since many tests wait for a server or a browser.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist worksteal
comma := ,
TEST_TOOLS := .venv/has-$(subst $(comma),-,$(EXTRAS))

.PHONY: run demo card case template test test-thorough test-system lint bench

run: .venv/has-camera
	$(BIN)/cribpi serve --simulate $(ARGS)

demo: .venv/has-camera
	$(BIN)/cribpi demo $(ARGS)

card: .venv/has-camera
	$(BIN)/cribpi prepare-card $(ARGS)

template: .venv/has-case
	$(BIN)/cribpi template --out board.pdf $(ARGS)

case: .venv/has-case
	$(BIN)/cribpi case --out case $(ARGS)

test: $(TEST_TOOLS)
	$(BIN)/python tools/get_programs.py
	$(PYTEST) -m 'not thorough' $(ARGS)

test-thorough: $(TEST_TOOLS)
	$(BIN)/python tools/get_programs.py
	$(PYTEST) -m thorough $(ARGS)

test-system: $(TEST_TOOLS)
	$(BIN)/python -m tests.system $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings

bench: $(TEST_TOOLS)
	$(BIN)/python tools/get_programs.py
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("cribpi needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

# Some systems have no wheel of OpenCV, and compiling it would take hours. All but the camera works without it.
.venv/has-camera: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --only-binary numpy,opencv-python-headless,pillow-heif --editable '.[camera]' || \
	  { $(PIP) --editable . && echo "cribpi is installed without the camera, whose libraries could not be installed."; }
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[$(subst -,$(comma),$*)]'
	@touch $@
