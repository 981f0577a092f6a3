PYTHON ?= python3
WORKERS ?= logical
BIN := .venv/bin

.PHONY: demo test lint docs install browser

demo: install
	$(BIN)/t2t demo

# One thread for each worker: more would only fight over the cores.
test: install browser
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=$(WORKERS) --maxprocesses=8 --dist=worksteal

# mypy and import-linter cannot follow setuptools' package-dir, so they read a copy that is laid out as the package installs.
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	tree=$$(mktemp -d) && trap 'rm -r "$$tree"' EXIT && cp -R t2tlib "$$tree" && cp -R widgets "$$tree/t2tlib" && \
	  cd "$$tree" && "$(CURDIR)/$(BIN)/mypy" --config-file "$(CURDIR)/pyproject.toml" \
	  --cache-dir "$(CURDIR)/.mypy_cache" t2tlib && \
	  "$(CURDIR)/$(BIN)/lint-imports" --config "$(CURDIR)/pyproject.toml" --no-cache

docs: install
	$(BIN)/mkdocs build --strict

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("t2tlib needs Python 3.11 or later: make PYTHON=..." * (sys.version_info < (3, 11)) or 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,docs,huggingface]'
	touch $@

# The browser tests need a Chromium: the one on the PATH, else Debian's, else Playwright's own.
browser: install
	@command -v "$${T2T_CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome || \
	  { [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ] && apt-get update -qq && \
	    apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; } || \
	  $(BIN)/playwright install chromium
