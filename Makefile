PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data
TRAIN_READER = $(BIN)/python -m scripts.reader.train $(DATA) --bfloat16

.PHONY: run test lint benchmark packs reader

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
	$(BIN)/python -m scripts.build_packs $(DATA)

reader: .venv/installed-train
	mkdir -p build && rm -f build/*.pt
	$(TRAIN_READER) --out build/1.pt --tokens 3.8e6 --rate 2.5e-4
	$(TRAIN_READER) --out build/2.pt --tokens 2.0e6 --rate 1.3e-4 --seed 1 --start build/1.pt
	$(TRAIN_READER) --out build/3.pt --tokens 0.9e6 --rate 0.8e-4 --seed 2 --start build/2.pt
	$(TRAIN_READER) --out build/4.pt --tokens 0.75e6 --rate 0.6e-4 --seed 3 --start build/3.pt
	$(BIN)/python -m scripts.reader.export build/3.pt build/4-*.pt

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
