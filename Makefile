# Every target makes the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint install install-dev

demo: install
	$(BIN)/nocbench run examples/recorded --agent baseline/guess

test: install-dev
	$(BIN)/pytest -q -n auto

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(VENV)/.installed
install-dev: $(VENV)/.installed-dev

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(VENV)/pyvenv.cfg
	$(INSTALL) -e .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(INSTALL) -e '.[dev,ssh,inspect,cluster]'
	touch $@ $(VENV)/.installed

# The sandbox and the real harnesses, against a scripted model. Needs bubblewrap and npm.
# They are copies of our own, and run with an empty environment in a network that has only loopback.
HARNESSES ?= codex claude-code hermes
HARNESS_DIR ?= $(CURDIR)/build/harnesses
PACKAGE_codex := @openai/codex@0.177
PACKAGE_claude-code := @anthropic-ai/claude-code@2.1

.PHONY: harnesses
harnesses: install-dev $(HARNESSES:%=$(HARNESS_DIR)/%/.installed)
	env -i PATH="$$PATH" NOCBENCH_TEST_HARNESSES="$(HARNESSES)" \
	  NOCBENCH_TEST_HARNESS_PATH="$(HARNESS_DIR)/codex/bin:$(HARNESS_DIR)/claude-code/bin:$(HARNESS_DIR)/hermes/bin" \
	  bwrap --dev-bind / / --unshare-net --die-with-parent \
	  $(BIN)/pytest -q -m slow tests/agents/harnesses tests/cli/test_doctor.py $(PYTEST_FLAGS)

$(HARNESS_DIR)/hermes/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check 'hermes-agent[mcp]==0.19.*'
	touch $@

$(HARNESS_DIR)/%/.installed:
	npm install --global --prefix $(@D) --no-fund --no-audit $(PACKAGE_$*)
	touch $@

# Every timed comparison of docs/performance.md, or those named: make bench BENCH="startup model_turn"
.PHONY: bench
bench: install-dev
	$(BIN)/python -m benchmarks $(BENCH)

# The long sweeps of the vendors' command lines. Comparing with a real kernel needs root, iproute2 and net-tools.
.PHONY: vendors
vendors: install-dev
	$(BIN)/pytest -q -m slow tests/ip/vendors tests/ip/importing $(PYTEST_FLAGS)

# The simulator against real routers and switches, in network namespaces of the tests' own.
# Needs root, and Debian's frr, nftables and openvswitch-switch. ORACLES='ospf or vrrp' picks some.
ORACLES ?=

.PHONY: oracles
oracles: install-dev
	NOCBENCH_TEST_ORACLES=1 $(BIN)/pytest -q -n 4 tests/oracles -k '$(ORACLES)' $(PYTEST_FLAGS)

# The report in a real browser. Needs Chromium or Chrome on the PATH, and skips without.
.PHONY: browser screenshots
browser: install-dev
	$(BIN)/pytest -q -rs -m slow tests/report $(PYTEST_FLAGS)

screenshots: install-dev
	$(BIN)/python -m tests.report.screenshots docs/images
