PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint benchmarks

demo: $(VENV)/.for-play
	$(BIN)/rulekit play kids-of-catan --players 3 --seats eager

test: $(VENV)/.for-development
	$(BIN)/pytest --numprocesses auto --dist worksteal --durations 10

lint: $(VENV)/.for-development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: $(VENV)/.for-development
	$(BIN)/python -m benchmarks.playouts

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "rulekit needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.for-play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[fast,web]'
	@touch $@

$(VENV)/.for-development: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
