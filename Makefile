PYTHON ?= python3
VENV ?= .venv
# On Linux, PyPI's torch brings gigabytes of CUDA. Leave this empty to take that one all the same.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := $(VENV)/bin

.PHONY: run test test-large lint bench screenshots pins

run: $(VENV)/app
	$(BIN)/e2v

# Two workers fill two cores, and a numerical library's spare threads would only spin beside them.
test test-large: export OMP_NUM_THREADS = 1

test: $(VENV)/dev
	$(BIN)/pytest -n 2 --dist loadgroup -m "not large"

test-large: $(VENV)/dev
	$(BIN)/pytest -n 2 -m large

lint: $(VENV)/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/dev $(VENV)/bench
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: $(VENV)/dev
	$(BIN)/python -m docs.screenshots

pins: $(VENV)/dev $(VENV)/bench
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu//' > constraints.txt

$(VENV)/app: pyproject.toml constraints.txt
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
ifeq ($(and $(TORCH_INDEX),$(shell uname -s)),Linux)
	@# pip is slow to give up on a silent host, so a short request comes first.
	@timeout 4 $(BIN)/python -c 'import sys, urllib.request as r; r.urlopen(sys.argv[1])' \
		'$(TORCH_INDEX)/torch/' 2>/dev/null \
	&& $(BIN)/pip install --no-deps --timeout 15 --retries 1 --disable-pip-version-check \
		--index-url '$(TORCH_INDEX)' -c constraints.txt torch \
	|| echo "Could not get torch from $(TORCH_INDEX). Going on with pip's usual source."
endif
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/dev $(VENV)/bench: $(VENV)/app
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$(@F)]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
