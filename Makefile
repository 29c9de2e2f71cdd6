PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-large lint bench screenshots pins

run: .venv/app
	$(BIN)/e2v

test: .venv/dev
	$(BIN)/pytest -n 2 --dist loadgroup -m "not large"

test-large: .venv/dev
	$(BIN)/pytest -n 2 -m large

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/dev .venv/bench
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: .venv/dev
	$(BIN)/python -m docs.screenshots

pins: .venv/dev .venv/bench
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu//' > constraints.txt

.venv/app: pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/dev .venv/bench: .venv/app
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$(@F)]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
