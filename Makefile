# Every target sets up what it needs in a virtual environment, given Python 3.11 or later, make and a C compiler.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
EXTRAS := cluster,envs,openspiel,play,testing
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo build test lint bench sweep clean

demo: build
	$(BIN)/cooncan analyze "KH KS" --melds "7S JS QS / 6C 7C JC QC KC" --upcard KD

build: $(VENV)/built

test: $(VENV)/testable build
	$(BIN)/pytest -n auto

lint: $(VENV)/testable $(VENV)/group-lint build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint src
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml cooncan._core milesolver._core

# Peers are optional: the suite names and skips any that could not be installed.
bench: build
	-$(MAKE) --no-print-directory $(VENV)/group-peers
	$(BIN)/python -m benchmarks $(ONLY)

sweep: build
	$(BIN)/python -m tests.cooncan.sweep

clean:
	rm -rf $(VENV) build dist

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	touch $@

$(VENV)/group-%: pyproject.toml $(VENV)/ready
	$(INSTALL) --group $*
	touch $@

# Editable, so only a change to the core or a new module needs another build.
EDITABLE := $(INSTALL) --no-build-isolation --config-settings build-dir=$(VENV)/build --editable
SOURCES := CMakeLists.txt $(wildcard src/* src/*/*)

$(VENV)/built: $(VENV)/group-build $(SOURCES)
	@echo "Compiling the core; the first build takes a minute or two."
	$(EDITABLE) .
	touch $@

$(VENV)/testable: $(VENV)/group-test | $(VENV)/built
	$(EDITABLE) ".[$(EXTRAS)]"
	touch $@

.PRECIOUS: $(VENV)/group-%
