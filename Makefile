PYTHON ?= python$(shell cat .python-version)
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test test-install test-spark lint plan docs bench bench-spark

run: $(VENV)/with-dbt
	$(BIN)/rankpack run

test: $(VENV)/with-test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-install: $(VENV)/with-test
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pytest -m install

test-spark: $(VENV)/with-test $(VENV)/with-spark
	SPARK_LOCAL_IP=127.0.0.1 $(BIN)/pytest -m spark tests/python/spark

lint: $(VENV)/with-lint $(VENV)/with-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests

plan: $(VENV)/with-dbt
	$(BIN)/python -c "from rankpack.engine import plan; plan.SHIPPED.write_bytes(plan.compiled())"

docs: plan $(VENV)/with-test
	$(BIN)/python docs/generate.py

bench: $(VENV)/with-bench .tools/trec_eval .tools/ir_measures
	PATH="$(abspath .tools/ir_measures/bin):$(abspath $(BIN)):$(abspath .tools/trec_eval/bin):$$PATH" $(BIN)/python benchmarks/bench.py $(JOBS)

# A local cluster opens web pages whatever its settings, so it gets a network of its own.
bench-spark: $(VENV)/with-test $(VENV)/with-spark
	unshare --net --map-root-user sh -c 'ip link set lo up && PYTHONPATH=tests/python SPARK_LOCAL_IP=127.0.0.1 $(BIN)/python benchmarks/spark_cluster.py'

.tools/trec_eval:
	micromamba create --yes --quiet --prefix $(abspath $@) --channel conda-forge trec_eval

# Its command fails on Python 3.14.
.tools/ir_measures: | $(BIN)/uv
	micromamba create --yes --quiet --prefix $(abspath $@) --channel conda-forge python=3.13
	$(BIN)/uv pip install --quiet --python $@/bin/python ir-measures

$(BIN)/uv: .python-version
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python -m pip install --quiet uv
	touch $@

# Installs the project with one of its extras.
$(VENV)/with-%: pyproject.toml $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[$*]'
	touch $@
