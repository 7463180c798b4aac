PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data

.PHONY: run test lint benchmark packs

run: .venv/installed
	-$(BIN)/depscreen download
	$(BIN)/streamlit run app.py

test: .venv/installed-test
	-$(BIN)/depscreen download --whisper --pack mandarin
	-$(BIN)/python -c "from depscreen.language.encoder import embed; embed(['A sentence.'])"
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadgroup

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/installed-benchmark
	$(BIN)/python -m benchmarks

packs: .venv/installed
	$(BIN)/python scripts/build_packs.py $(DATA)

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
