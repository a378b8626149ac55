"""The manual covers the product, and its generated pages are current."""

import re
import runpy

import pytest
import yaml
from support import ROOT, WORKED_CASE, cli, read_study, write_study

from rankpack.cli import COMMANDS
from rankpack.engine.plan import load_plan


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command):
    usage, _, examples = cli(command, "--help").out.partition("examples:")
    assert f"rankpack {command}" in examples
    section = page("commands.md").partition(f"## {command}\n")[2].partition("\n## ")[0]
    section = section or re.search(rf"(?m)^\| `rankpack {command} .*", page("commands.md"))[0]
    shared = page("commands.md").partition("\n## ")[0]
    assert f"rankpack {command}" in section
    options = set(re.findall(r"(?m)(?:^  |, )(--?[a-zA-Z][\w-]*)", usage)) - {"-h", "--help"}
    assert options - set(re.findall(r"`(--?[\w-]+)", section + shared)) == set()


def test_every_input_column_is_documented():
    for table, spec in load_plan()["inputs"].items():
        section = page("inputs.md").partition(f"### `{table}`\n")[2].partition("\n#")[0]
        first_cells = " ".join(re.findall(r"(?m)^\|([^|]*)", section))
        assert set(re.findall(r"`(\w+)`", first_cells)) == set(spec["columns"]), table


def test_every_model_gives_its_grain_and_every_result_table_its_columns_and_key():
    described = {
        file.stem: yaml.safe_load(file.read_bytes())["models"][0]
        for file in (ROOT / "models").glob("*/*.yml")
    }
    for name, model in load_plan()["models"].items():
        assert model["code"].lstrip().startswith(("-- ", '"""')), name
        if model["stored"]:
            columns = [
                column["name"] for column in described[name]["columns"] if column["description"]
            ]
            assert columns == re.findall(r'(?:^|, )"(\w+)" ', model["columns"]), name
            assert "rankpack.unique_key" in described[name]["data_tests"][0]
            assert f"### {name}\n" in page("results.md")


def test_the_generated_pages_are_current():
    for file, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert file.read_text(encoding="utf-8") == text, "run make docs"


def test_every_link_leads_somewhere():
    for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", file.read_text(encoding="utf-8")):
            assert (file.parent / target).exists(), (file.name, target)


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.S)[1]


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example("python.md", "python"), {})
    assert (tmp_path / "results" / "report.html").exists()


def test_the_example_suite(tmp_path):
    study = write_study(tmp_path / "study", read_study(WORKED_CASE) | {"measures": []})
    (study / "expectations").mkdir()
    (study / "expectations" / "judged.yml").write_text(example("proof.md", "yaml"))
    assert "7 of 7" in cli("run", study, "--out", tmp_path / "out").out
