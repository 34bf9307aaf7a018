# Every target makes the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The tests start many processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint install install-dev

demo: install
	$(BIN)/nocbench run --report build/report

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

# Dask, Inspect AI and SSH on the built-in suites, and the whole TelcoAgent release where it is at hand.
.PHONY: integrations
integrations: install-dev
	$(BIN)/pytest -q -m slow tests/runs tests/integrations tests/transports tests/suites $(PYTEST_FLAGS)

# Every timed comparison of docs/performance.md, or those named: make bench BENCH="startup model_turn"
# With BENCH=--record the table goes into that page.
.PHONY: bench
bench: install-dev
	$(BIN)/python -m benchmarks $(BENCH)

# The long sweeps of the vendors' command lines. Comparing with a real kernel needs root, iproute2 and net-tools.
.PHONY: vendors
vendors: install-dev
	$(BIN)/pytest -q -m slow tests/network/vendors tests/network/importing tests/network/failures tests/fuzz $(PYTEST_FLAGS)

# The simulator against real routers and switches, in network namespaces of the tests' own.
# Needs root, and Debian's frr, nftables and openvswitch-switch. ORACLES='ospf or vrrp' picks some.
ORACLES ?=

.PHONY: oracles
oracles: install-dev
	NOCBENCH_TEST_ORACLES=1 $(BIN)/pytest -q -n 4 tests/oracles -k '$(ORACLES)' $(PYTEST_FLAGS)

# The report in a real browser. Needs Chromium or Chrome on the PATH, and skips without.
.PHONY: browser screenshots
browser: install-dev
	$(BIN)/pytest -q -rs -m slow tests/report --ignore tests/report/test_yardsticks.py $(PYTEST_FLAGS)

SUITE ?= ip
screenshots: install-dev
	$(BIN)/python -m tests.report.screenshots docs/images $(SUITE)

# Proves every task of the built-in suites again.
.PHONY: audit ip-suite
audit: install
	$(BIN)/nocbench audit ip
	$(BIN)/nocbench audit repair
	$(BIN)/nocbench audit ran
	$(BIN)/nocbench audit ran-repair
	$(BIN)/nocbench audit incident --cluster local
	$(BIN)/nocbench audit change --limit 12 --cluster local

# Builds the built-in IP suite again. If the file changes, it is a new version of the suite.
ip-suite: install
	$(BIN)/python -m tools.freeze_ip src/nocbench/tasks/diagnosis/data/ip.json.xz

# Whether any shortcut solves the IP suite: make shortcuts SHORTCUTS='--fresh 1000 --cluster local'
.PHONY: shortcuts
shortcuts: install-dev
	$(BIN)/pytest -q -m slow tests/tasks/diagnosis/test_record.py tests/tasks/reference $(PYTEST_FLAGS)
	$(BIN)/python -m benchmarks.shortcuts $(SHORTCUTS)

# verifiers and OpenEnv, each in an environment of its own, give a scripted model the scores of `nocbench run`.
# verifiers pins the oldest `mcp` that we admit, so our MCP tests run there too. uv installs them in seconds.
VERIFIERS_VENV ?= build/verifiers
OPENENV_VENV ?= build/openenv

.PHONY: verifiers openenv
verifiers: $(VERIFIERS_VENV)/.installed
	$(VERIFIERS_VENV)/bin/pytest -q -m '' tests/integrations/test_verifiers.py tests/transports/test_mcp.py \
	  tests/sandbox/test_relay.py $(PYTEST_FLAGS)

openenv: install-dev $(OPENENV_VENV)/.installed
	NOCBENCH_TEST_OPENENV=$(abspath $(OPENENV_VENV))/bin/python \
	  $(BIN)/pytest -q -m slow tests/integrations/test_openenv.py $(PYTEST_FLAGS)

$(VERIFIERS_VENV)/.installed: pyproject.toml | install-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(BIN)/uv pip install --quiet --python $(@D) -e '.[verifiers]' hypothesis pytest uv
	touch $@

$(OPENENV_VENV)/.installed: | install-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(BIN)/uv pip install --quiet --python $(@D) 'openenv>=0.10,<0.11'
	touch $@

# TRL's GRPO trainer takes real steps on `incident`, on the CPU, with a tiny model that is made on the spot. Downloads PyTorch.
TRL_VENV ?= build/trl
TORCH ?= torch
GRPO_DIR ?= build/grpo

.PHONY: grpo
grpo: $(TRL_VENV)/.installed
	$(TRL_VENV)/bin/nocbench generate incident --level easy --split train --seed 7 --count 1 \
	  --out $(GRPO_DIR)/suite.json --replace
	rm -rf $(GRPO_DIR)/run
	$(TRL_VENV)/bin/nocbench run $(GRPO_DIR)/suite.json --agent oracle --out $(GRPO_DIR)/run
	$(TRL_VENV)/bin/nocbench export $(GRPO_DIR)/run --format chat --solved --out $(GRPO_DIR)/chat.jsonl --replace
	$(TRL_VENV)/bin/python examples/training/tiny_model.py $(GRPO_DIR)/chat.jsonl --tasks $(GRPO_DIR)/suite.json \
	  --out $(GRPO_DIR)/tiny
	$(TRL_VENV)/bin/python examples/training/grpo.py $(GRPO_DIR)/tiny --tasks $(GRPO_DIR)/suite.json \
	  --steps 2 --temperature 1.15 --max-tokens 1024 --out $(GRPO_DIR)/trained

$(TRL_VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check '$(TORCH)' 'trl>=1.20,<2' jmespath -e .
	touch $@

# The radio suite's claims, on all of its samples and on fresh seeds.
.PHONY: radio radio-suite published
radio: install-dev
	$(BIN)/pytest -q -m slow tests/tasks/ran/test_suite.py $(PYTEST_FLAGS)

# Builds the built-in radio suite again. If the file changes, it is a new version of the suite.
radio-suite: install
	$(BIN)/nocbench generate ran --seed 1 --count 1800 --blueprints src/nocbench/tasks/ran/data/blueprints/frozen \
	  --out src/nocbench/tasks/ran/data/ran.json.xz --replace

# TelcoAgent-Bench's IRA and RA with the paper's encoder. Needs NOCBENCH_REFERENCE_DATA, and installs torch.
published: install-dev
	$(INSTALL) -e '.[embeddings]'
	$(BIN)/pytest -q -rs -m slow tests/tasks/ran/release tests/tasks/ran/scoring $(PYTEST_FLAGS)

# The radio repair suite's claims, on all of its tasks and on fresh seeds.
.PHONY: ran-repair ran-repair-suite
ran-repair: install-dev
	$(BIN)/pytest -q -m slow tests/tasks/ran_repair $(PYTEST_FLAGS)

# Builds the built-in radio repair suite again. If the file changes, it is a new version of the suite.
ran-repair-suite: install
	$(BIN)/python -m tools.freeze_ran_repair src/nocbench/tasks/ran_repair/data/ran-repair.json.xz

# The repair suite's claims, on all of its tasks and on a fresh seed.
.PHONY: repair repair-suite
repair: install-dev
	$(BIN)/pytest -q -m slow tests/tasks/repair $(PYTEST_FLAGS)

# Builds the built-in repair suite again. If the file changes, it is a new version of the suite.
repair-suite: install
	$(BIN)/python -m tools.freeze_repair src/nocbench/tasks/repair/data/repair.json.xz

# The incident suite's claims: its shortcuts, its large designs, and traffic after changes.
.PHONY: incident incident-suite
incident: install-dev
	$(BIN)/pytest -q -rP -m slow tests/tasks/incident tests/network/traffic tests/network/designs/test_large.py \
	  $(PYTEST_FLAGS)

# Builds the built-in incident suite again. If the file changes, it is a new version of the suite.
incident-suite: install
	$(BIN)/python -m tools.freeze_incident src/nocbench/tasks/incident/data/incident.json.xz

# The change suite's claims: its shortcuts, and a second safe way for each kind of request.
.PHONY: change change-suite
change: install-dev
	$(BIN)/pytest -q -rP -m slow tests/tasks/change $(PYTEST_FLAGS)
	$(BIN)/nocbench audit change --cluster local

# Builds the built-in change suite again. If the file changes, it is a new version of the suite.
change-suite: install
	$(BIN)/python -m tools.freeze_change src/nocbench/tasks/change/data/change.json.xz

# The examples in README.md and docs/, page by page in a scratch folder.
.PHONY: docs
docs: install-dev
	$(BIN)/pytest -q -n auto -m slow tests/test_docs.py $(PYTEST_FLAGS)

# Installs from a wheel and from a git URL, each into a clean environment, and runs the built-in suites there.
.PHONY: check-install
check-install: | $(VENV)/pyvenv.cfg
	$(BIN)/python tools/check_install.py

# The digests, and the stored scores for scale, over every task of the built-in suites. `make test` checks a sample.
.PHONY: digests pins
digests: install-dev
	$(BIN)/pytest -q -m slow tests/compatibility tests/core tests/report/test_yardsticks.py $(PYTEST_FLAGS)

# Adds new public names, and the digests of new versions, to tests/fixtures. See docs/compatibility.md.
pins: install-dev
	$(BIN)/python -m tools.pin

# Stores the answers and scores of the agents that a report shows for scale. See docs/reports.md.
YARDSTICKS ?= ip repair
.PHONY: yardsticks
yardsticks: install
	$(BIN)/python -m tools.freeze_yardsticks $(YARDSTICKS)

# Writes what each platform prints into tests/expected. Read the diff before you commit it.
.PHONY: expected
expected: install-dev
	$(BIN)/python -m tests.expected.outputs
