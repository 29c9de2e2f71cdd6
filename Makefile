# The first of these that is supported makes the environment.
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14
VENV ?= .venv
SITE ?= site
# On Linux, PyPI's torch brings gigabytes of CUDA. Leave this empty to take that one all the same.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := $(VENV)/bin

SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))'
# An environment that was moved or copied still runs the scripts of its old place.
IN_PLACE := (test ! -f $(BIN)/activate || { . $(BIN)/activate; test "$$VIRTUAL_ENV" -ef $(VENV); })
USABLE := $(BIN)/python $(SUPPORTED) && $(IN_PLACE) && $(BIN)/pip --version

# A stamp lists what its installation left. It is stale once a line of that list is no longer true.
INVENTORY := (pwd -P; CDPATH= cd $(VENV) && pwd -P && bin/python -V \
	&& ls -d bin/* lib/*/site-packages/* | grep -v __pycache__) 2>/dev/null || true
if_stale = $(shell test -s $(VENV)/$1 \
	&& ! { $(INVENTORY); } | grep -qvxFf /dev/stdin $(VENV)/$1 || echo stale)

# pip trusts its record of a package, and would never bring back the files that it has lost.
define FORGET_DAMAGED
import csv, pathlib, shutil, sys
for info in pathlib.Path(sys.argv[1]).glob("lib/*/site-packages/*.dist-info"):
    record = info / "RECORD"
    lines = record.read_text("utf-8").splitlines() if record.exists() else ["RECORD"]
    files = [row[0] for row in csv.reader(lines) if row and not row[0].endswith(".pyc")]
    if not all((info.parent / file).exists() for file in files):
        shutil.rmtree(info)
endef
export FORGET_DAMAGED

NOT_INSTALLED := { echo "The installation failed, for the reason above. Check the network and the \
	free disk space, and run make again. The pinned torch has no wheel for Intel Macs, macOS 13 and \
	older, or Windows on ARM." >&2; exit 1; }

.PHONY: run test test-large lint bench site screenshots pins environment stale

run: $(VENV)/app
	@$(BIN)/e2v || { echo "If a package is at fault, 'make -B run' mends it." >&2; exit 1; }

# Three workers fill two cores while one of them waits for a browser. A numerical library's spare
# threads would only spin beside them.
test test-large: export OMP_NUM_THREADS = 1

test: $(VENV)/dev
	$(BIN)/pytest -n 3 --dist loadgroup --no-loadscope-reorder -m "not large"

test-large: $(VENV)/dev
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder -m large

lint: $(VENV)/dev .node/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix .node run --silent lint

bench: $(VENV)/dev $(VENV)/bench
	$(BIN)/python -m benchmarks $(ONLY)

site: $(VENV)/app
	$(BIN)/e2v site $(SITE)

screenshots: $(VENV)/dev
	$(BIN)/python -m docs.screenshots

pins: $(VENV)/dev $(VENV)/bench
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu//' > constraints.txt

# A Python and a pip that work. Nothing is deleted but a virtual environment's own parts.
environment:
	@test ! -f $(VENV)/pyvenv.cfg || { \
		$(BIN)/python -c "$$FORGET_DAMAGED" $(VENV); \
		test -x $(BIN)/pip || $(BIN)/python -m ensurepip --default-pip; \
	} >/dev/null 2>&1 || true
	@if { $(USABLE); } >/dev/null 2>&1; then exit; fi; \
	stop() { echo "$$*" >&2; exit 1; }; \
	for python in $(PYTHON) ""; do "$$python" $(SUPPORTED) 2>/dev/null && break; done; \
	test -n "$$python" || stop "This needs Python 3.11 to 3.14, and tried $(PYTHON)." \
		"Install one. If it has another name, give that: make run PYTHON=/path/to/python"; \
	"$$python" -c 'import venv, ensurepip' 2>/dev/null || stop "$$python lacks the venv module." \
		"Install it, on Debian or Ubuntu with: sudo apt install $$(basename "$$python")-venv"; \
	if test -f $(VENV)/pyvenv.cfg; then \
		echo "The environment in $(VENV) does not work, so it is made again."; \
		rm -rf $(addprefix $(VENV)/,bin include lib lib64 app dev bench); \
	elif test -n "$$(find -H $(VENV) -type f -size +0 2>/dev/null | head -n 1)"; then \
		stop "$(VENV) holds files but is not a virtual environment, so it was left alone." \
			"Move it away, or choose another folder: make run VENV=.venv-new"; \
	fi; \
	"$$python" -m venv $(VENV) || stop "Could not make $(VENV), for the reason above." \
		"Mend that, or choose another folder: make run VENV=.venv-new"

$(VENV)/app: pyproject.toml constraints.txt $(call if_stale,app)
	@$(MAKE) --no-print-directory environment
	@rm -f $@
ifeq ($(and $(TORCH_INDEX),$(shell uname -s)),Linux)
	@# pip is slow to give up on a silent host, so a short request comes first.
	@timeout 4 $(BIN)/python -c 'import sys, urllib.request as r; r.urlopen(sys.argv[1])' \
		'$(TORCH_INDEX)/torch/' 2>/dev/null \
	&& $(BIN)/pip install --no-deps --timeout 15 --retries 1 --disable-pip-version-check \
		--index-url '$(TORCH_INDEX)' -c constraints.txt torch \
	|| echo "Could not get torch from $(TORCH_INDEX). Going on with pip's usual source."
endif
	@echo "Installing into $(VENV). The first time, this takes a few minutes."
	@$(BIN)/pip install --quiet -c constraints.txt -e . || $(NOT_INSTALLED)
	@{ $(INVENTORY); } > $@

$(VENV)/dev: $(call if_stale,dev)
$(VENV)/bench: $(call if_stale,bench)
$(VENV)/dev $(VENV)/bench: $(VENV)/app
	@$(MAKE) --no-print-directory environment
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$(@F)]'
	@{ $(INVENTORY); } > $@

.node/node_modules/.package-lock.json: .node/package-lock.json
	npm --prefix .node ci --silent
