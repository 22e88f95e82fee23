# Every target sets up what it needs in a virtual environment, given Python 3.11 or later, make and a C compiler.
PYTHON ?= python3
VENV ?= .venv
CHECKED ?= OFF
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
EXTRAS := cluster,envs,openspiel,play,testing,web
export COONCAN_STRICT := 1
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo build test web web-test notebook lint docs sanitize checked-test bench sweep fuzz checked-fuzz clean

demo: build
	$(BIN)/cooncan analyze "KH KS" --melds "7S JS QS / 6C 7C JC QC KC" --upcard KD

build: $(VENV)/built

test: $(VENV)/testable build
	$(BIN)/pytest -n auto

# The browser table. For another port or database: make web WEB="--port 8001".
web: $(VENV)/servable build
	$(BIN)/cooncan serve $(WEB)

# Needs `chromium` on the path, or its path in CHROMIUM.
web-test: $(VENV)/group-web-test $(VENV)/testable build
	$(BIN)/pytest -n auto tests/web

# Runs the notebook at a small size, and leaves the file as it is.
notebook: $(VENV)/group-notebook build
	DEALS=300 $(BIN)/jupyter execute examples/openings.ipynb

lint: $(VENV)/testable $(VENV)/group-lint $(VENV)/group-docs build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint src
	$(BIN)/mypy
	$(BIN)/python tools/check_examples.py
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml _cardkit._core cooncan._core milesolver._core

# The manual as a site, in build/site. It reads the sources and stubs, so it needs no build. A warning is an error.
docs: $(VENV)/group-docs
	$(BIN)/mkdocs build

# AddressSanitizer, UBSan and Cython's bounds checks, in an environment of their own. Needs Linux and gcc.
sanitize:
	CC=gcc $(MAKE) --no-print-directory VENV=$(VENV)-checked CHECKED=ON checked-test

# The C++ library is loaded first so that the sanitizer can follow OpenSpiel's exceptions. Python frees little at exit.
SANITIZED = COONCAN_CHECKED=1 PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 \
	LD_PRELOAD="$(shell gcc -print-file-name=libasan.so) $(shell gcc -print-file-name=libstdc++.so.6)"

checked-test: $(VENV)/testable build
	$(SANITIZED) $(BIN)/pytest -n auto
	$(SANITIZED) COONCAN_KERNEL=portable $(BIN)/pytest -n auto -k .md

# Peers are optional: the suite names and skips any that could not be installed.
bench: build
	-$(MAKE) --no-print-directory $(VENV)/group-peers
	$(BIN)/python -m benchmarks $(ONLY)

sweep: build
	$(BIN)/python -m tests.cooncan.sweep

# atheris on every core, guided through Python and the compiled core alike, under the sanitizers. Needs Linux and clang.
# Five minutes by default. For longer, or for some parsers: make fuzz FUZZ="3600 cooncan-state".
fuzz:
	CC=clang CFLAGS="-fsanitize=fuzzer-no-link -fsanitize-ignorelist='$(CURDIR)/tests/trust/unchecked.txt'" \
		SKBUILD_INSTALL_STRIP=false \
		$(MAKE) --no-print-directory VENV=$(VENV)-fuzz CHECKED=ON EXTRAS=play,testing checked-fuzz

checked-fuzz: $(VENV)/group-fuzz $(VENV)/testable build
	$(BIN)/python -m tests.trust.fuzz $(FUZZ)

clean:
	rm -rf $(VENV) $(VENV)-checked $(VENV)-fuzz build dist

$(VENV)/ready:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	touch $@

$(VENV)/group-%: pyproject.toml $(VENV)/ready
	$(INSTALL) --group $*
	touch $@

# Editable, so only a change to the core or a new module needs another build. The practice games come with the tests.
TUNING = $(if $(wildcard $(VENV)/testable),ON,OFF)
EDITABLE = $(INSTALL) --no-build-isolation --config-settings build-dir=$(VENV)/build \
	--config-settings cmake.define.COONCAN_CHECKED=$(CHECKED) --config-settings cmake.define.COONCAN_TUNING=$(TUNING) --editable
SOURCES := CMakeLists.txt tools/transpile.py $(wildcard src/* src/*/* src/*/*/* src/*/*/*/*)

$(VENV)/built: $(VENV)/group-build $(SOURCES)
	@echo "Compiling the core; the first build takes about a minute."
	$(EDITABLE) .
	touch $@

$(VENV)/testable: $(VENV)/group-test | $(VENV)/built
	$(subst TUNING=OFF,TUNING=ON,$(EDITABLE)) ".[$(EXTRAS)]"
	touch $@

$(VENV)/servable: pyproject.toml | $(VENV)/built
	$(EDITABLE) ".[web]"
	touch $@

.PRECIOUS: $(VENV)/group-%
