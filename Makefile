# Each target does the set-up that it needs. Set-up writes to standard error only, which `dev-mcp` relies on.

MAKEFLAGS += --no-print-directory
.DEFAULT_GOAL := help

# The first Python on PATH that is new enough. Choose another with PYTHON=...
PYTHON ?= $(or $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done), \
	$(error brow-use needs Python 3.11 or later. Install it, or name it with PYTHON=/path/to/python))
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
VENV := .venv/.installed
NODE := node_modules/.installed
WIDGETS := tests/widgets/node_modules/.installed
AGENTS := tests/agents/node_modules/.installed

.PHONY: help demo test lint format extract viewer bench build dev-mcp dev-extension install reinstall browser

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

demo: browser ## Map the bundled sample app: trace, app map, manual, page objects, and tests that it runs
	$(BIN)/brow-use demo --tests $(ARGS)

test: browser $(NODE) $(WIDGETS) ## Run the tests; ARGS="tests/policy -k name" goes to pytest
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

.PHONY: test-endurance
test-endurance: browser $(NODE) $(WIDGETS) ## Run the slow tests: session mode, long runs, kills, faults, limits, installs and the docs' examples
	$(BIN)/pytest -n 2 -m slow $(ARGS)
	$(BIN)/pytest -n 2 --dist worksteal --timeout 600 tests/endurance $(ARGS)

.PHONY: test-agents
test-agents: browser $(NODE) $(AGENTS) ## Run the side panel against the four real agent CLIs; installs about 1 GB
	$(BIN)/pytest --timeout 480 tests/agents $(ARGS)

lint: $(VENV) $(NODE) ## Check style, formatting, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src scripts
	$(BIN)/lint-imports --no-cache
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc --project extension

format: $(VENV) $(NODE) ## Format the code, and mend what ruff and Biome can
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	node_modules/.bin/biome check --write

extract: $(if $(SESSION),$(VENV)) ## Turn a run's trace into its aria log, screenshots and map; SESSION=<id>
	$(if $(SESSION),,$(error Name the run: make extract SESSION=<id>, or SESSION=latest))
	$(BIN)/brow-use extract "$(SESSION)" $(ARGS)

viewer: $(VENV) ## Open the run viewer
	$(BIN)/brow-use view $(ARGS)

.PHONY: docs
docs: $(VENV) ## Write docs/tools.md anew from the tools' declarations
	$(BIN)/python scripts/tool_reference.py

bench: browser ## Run the benchmarks; ARGS="apps [NAME...]" is the scoreboard over real apps, ARGS="apps --help" its options
	$(BIN)/python -m benchmarks $(ARGS)

.PHONY: eval
eval: $(VENV) ## Feed the scoreboard's recordings through today's rules, with no browser; ARGS="--accept" takes the changes
	$(BIN)/python -m benchmarks.evaluation $(ARGS)

build: $(VENV) ## Build the wheel and the source archive in dist/
	$(BIN)/python -m build

dev-mcp: browser ## Run this checkout's MCP server on stdio; from another folder: make -s -C <checkout> dev-mcp
	@$(BIN)/brow-use serve

dev-extension: $(VENV) ## Reload the extension in Chrome whenever a file in extension/ is saved
	@$(BIN)/python scripts/dev_extension.py

install: ## Install the brow-use command for this user, and register the plugin with Claude Code
	@command="$$($(PYTHON) scripts/install_tool.py)" && \
	if command -v claude >/dev/null; then "$$command" install-plugin; \
	else echo "Installed $$command. Claude Code is not on PATH; once it is, run brow-use install-plugin."; fi

reinstall: install ## The same again, to pick up edits to src/ and plugin/

browser: $(VENV)
	@$(BIN)/python scripts/ensure_browser.py </dev/null

$(VENV): pyproject.toml
	@echo "Installing the Python packages in .venv" >&2
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]" </dev/null >&2
	@touch $@

$(NODE): package.json
	@command -v npm >/dev/null || { echo "The tests need Node and npm. Install them and try again." >&2; exit 1; }
	@echo "Installing the Node tools in node_modules" >&2
	@npm install --include=dev --no-package-lock --no-audit --no-fund >&2
	@touch $@

$(WIDGETS): tests/widgets/package.json | $(NODE)
	@echo "Installing the widget libraries in tests/widgets/node_modules" >&2
	@cd tests/widgets && npm install --include=dev --ignore-scripts --legacy-peer-deps --no-package-lock --no-audit \
		--no-fund --loglevel=error >&2
	@touch $@

$(AGENTS): tests/agents/package.json | $(NODE)
	@echo "Installing Codex, OpenCode and Pi in tests/agents/node_modules" >&2
	@cd tests/agents && npm install --include=dev --no-package-lock --no-audit --no-fund --loglevel=error >&2
	@touch $@
