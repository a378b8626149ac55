"""Writes measures.md and results.md from the measure catalog and the models' descriptions."""

import re
from pathlib import Path

import yaml

from rankpack.engine.plan import load_plan

DOCS = Path(__file__).parent
MODELS = DOCS.parent / "models"
MARK = "<!-- What follows is generated: edit its source, then run `make docs`. -->\n"


def code(names) -> str:
    return ", ".join(f"`{name}`" for name in names) or "none"


def measures() -> str:
    catalog = load_plan()["measures"]
    lines = ["## Parameters", "", "| parameter | value |", "|---|---|"]
    lines += [f"| `{name}` | {spec['expects']} |" for name, spec in catalog["parameters"].items()]
    lines += ["", "## Names for several measures", "", "| name | stands for |", "|---|---|"]
    lines += [f"| `{name}` | {code(group.split())} |" for name, group in catalog["groups"].items()]
    lines += ["", "## Families"]
    for name, family in catalog["families"].items():
        defaults = f" (default `{family['defaults']}`)" if "defaults" in family else ""
        lines += [
            *("", f"### {name}", "", family["reading"], ""),
            f"- **Formula:** `{family['formula']}`",
            f"- **Convention:** {family['convention']}.",
            f"- **Parameters:** {code(family['parameters'])}{defaults}.",
            f"- **Other names:** {code(family.get('aliases', ()))}.",
            f"- **Blind spot:** {family['blind_spot']}",
            f"- **Peers:** {family['peers']}",
        ]
    return "\n".join(lines)


def results() -> str:
    shared = dict(
        re.findall(r"{% docs (\w+) %}\n(.*?)\n{%", (MODELS / "columns.md").read_text(), re.S)
    )
    lines = []
    for stage in ("study", "ranking", "packing", "proof", "analysis", "report"):
        lines += [f"## {stage.capitalize()}", ""]
        for file in sorted((MODELS / stage).glob("*.yml")):
            (model,) = yaml.safe_load(file.read_bytes())["models"]
            lines += [f"### {model['name']}", "", model["description"].strip(), ""]
            lines += ["| column | meaning |", "|---|---|"]
            for column in model["columns"]:
                said = re.sub(
                    r"{{ doc\('(\w+)'\) }}", lambda m: shared[m[1]], column["description"]
                )
                lines.append(f"| `{column['name']}` | {said.strip()} |")
            lines.append("")
    return "\n".join(lines).rstrip()


def pages() -> dict[Path, str]:
    """Each page keeps what stands above its mark."""
    made = {DOCS / "measures.md": measures(), DOCS / "results.md": results()}
    return {
        page: f"{page.read_text(encoding='utf-8').partition(MARK)[0]}{MARK}\n{text}\n"
        for page, text in made.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
