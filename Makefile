PYTHON ?= python3
BIN := .venv/bin
NPM := npm --prefix frontend --silent
SPA := services/api/tacit_api/spa/index.html
MODULES := frontend/node_modules/.package-lock.json
VENV := .venv/installed
SPA_SOURCES := $(shell find frontend/src frontend/public) frontend/index.html frontend/vite.config.ts

.PHONY: run install test lint pytest slow vitest playwright wheel installs screenshots bench scale types format

run: install
	@$(BIN)/tacit up $(ARGS)

install: $(VENV) $(SPA)

# The browser leaves a core idle. What fills it is niced, lest it starve the batch workers.
test: pytest
	nice -n 19 $(MAKE) --no-print-directory lint vitest $(ALSO) & \
		$(NPM) run e2e; browser=$$?; wait $$! && exit $$browser

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tacit_api.openapi | $(NPM) run types -- --check
	$(NPM) run lint
	$(NPM) run check
	frontend/node_modules/.bin/dockerfile-utils lint infra/Dockerfile

pytest: install
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

slow: install
	$(BIN)/pytest -m slow $(ARGS)

vitest: $(MODULES)
	$(NPM) test

playwright: install
	$(NPM) run e2e -- $(ARGS)

screenshots: install
	SPECS=screenshots.ts $(NPM) run e2e

# These need TACIT_DATA, an idle machine, and a quarter of an hour each.
bench: install
	@for name in start study experiment 'word2vec speed' command; do \
		echo "## $$name"; $(BIN)/python -m benchmarks.$$name || exit; done
	@$(NPM) run bench -- study experiment

scale: install
	@$(BIN)/python -m benchmarks.scale
	@$(BIN)/python -m benchmarks.experiment_scale
	@$(NPM) run bench -- million

# These need a package index.
wheel: $(VENV)
	$(BIN)/pytest -q -m installs tests/installed -k linked

installs: $(VENV)
	$(BIN)/pytest -m installs tests/installed $(ARGS)

# The web app's types, from the API's schema.
types: $(VENV)
	$(BIN)/python -m tacit_api.openapi | $(NPM) run types

format: $(VENV)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(NPM) run format

$(VENV): pyproject.toml constraints.txt | $(SPA)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	@touch $@

$(MODULES): frontend/package-lock.json
	$(NPM) ci
	@touch $@

$(SPA): $(MODULES) $(SPA_SOURCES)
	$(NPM) run build
