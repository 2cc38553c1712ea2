PYTHON ?= python3
BIN := .venv/bin
NPM := npm --prefix frontend --silent
SPA := services/api/tacit_api/spa/index.html
MODULES := frontend/node_modules/.package-lock.json
VENV := .venv/installed
SPA_SOURCES := $(shell find frontend/src frontend/public) frontend/index.html frontend/vite.config.ts
ENGINE_TESTS := tests/engine tests/gpu
PARTS := services playwright engine lint vitest $(ALSO)

.PHONY: run install test lint kernels engine services pytest vitest playwright wheel installs screenshots types format

run: install
	@$(BIN)/tacit up $(ARGS)

install: $(VENV) $(SPA)

# The parts spend much of their time waiting for processes, so three run at once.
test: install
	$(MAKE) --jobs 3 --output-sync --keep-going --no-print-directory $(PARTS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tacit_api.openapi | $(NPM) run types -- --check
	$(NPM) run lint
	$(NPM) run check
	frontend/node_modules/.bin/dockerfile-utils lint infra/Dockerfile

# Compiled once, ahead of the many processes that would each do it.
kernels: $(VENV)
	$(BIN)/python -c 'from tacit_worker.registry import HANDLERS; \
		[handler.warm_up("cpu", triton=False) for handler in HANDLERS.values()]'

engine: kernels
	$(BIN)/pytest -q $(ENGINE_TESTS)

services: install kernels
	$(BIN)/pytest -q $(addprefix --ignore=,$(ENGINE_TESTS))

pytest: install
	$(BIN)/pytest $(ARGS)

vitest: $(MODULES)
	$(NPM) test

playwright: install kernels
	$(NPM) run e2e -- $(ARGS)

screenshots: install
	SPECS=screenshots.ts $(NPM) run e2e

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
