"""report.html and report.md, from the result tables alone."""

import base64
import contextlib
import hashlib
from pathlib import Path
from typing import Any

import duckdb
import jinja2
from markupsafe import Markup

from rankpack import __version__
from rankpack.engine.plan import cache_folder
from rankpack.render import escaping
from rankpack.render.report import charts, explorer, facts, wording

HERE = Path(__file__).parent
SCRIPTS = ("elements.js", "ranking.js", "packing.js", "topic.js", "table.js", "address.js")
DATA = '<script type="application/json" id="data">'
PAGE_BYTES = 7_900_000
COMMENT_BYTES = 60_000
"""A pull request comment holds 65,536 characters."""
MARKDOWN_TEXT = 1000


class CompiledTemplates(jinja2.BytecodeCache):
    """Compiling a template takes as long as filling it. A cache that fails stops no report."""

    def _files(self) -> jinja2.BytecodeCache:
        return jinja2.FileSystemBytecodeCache(str(cache_folder()), f"template-{__version__}-%s")

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(Exception):
            self._files().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            self._files().dump_bytecode(bucket)


def environment(**options: Any) -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        undefined=jinja2.StrictUndefined,
        bytecode_cache=CompiledTemplates(),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    made.filters |= wording.FILTERS
    made.globals |= {"charts": charts, "wording": wording}
    return made


def as_markdown_text(value: object) -> str:
    text = str(value)
    return escaping.markdown(text[:MARKDOWN_TEXT] + "…" * (len(text) > MARKDOWN_TEXT))


HTML = environment(autoescape=True)
MARKDOWN = environment(finalize=as_markdown_text)


def inlined(*names: str) -> dict[str, str]:
    """These files as one text, with the digest by which the page's policy allows it."""
    text = "".join((HERE / "static" / name).read_text(encoding="utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"text": Markup(text), "digest": digest}


def comment(study: facts.Study) -> str:
    """Lists are cut to fewer and fewer items until the whole fits."""
    for most in (20, 10, 4, 1):
        text = MARKDOWN.get_template("report.md").render(study=study, most=most)
        if len(text.encode()) <= COMMENT_BYTES:
            break
    return text


class Report:
    """Reads the result tables at once, which can be done while the suites still run."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        self._study = facts.Study(connection)
        self._views = explorer.views(connection)

    def write(self, manifest: dict[str, Any], folder: Path) -> None:
        self._study.read_manifest(manifest)
        for name, text in {"report.html": self._page(), "report.md": comment(self._study)}.items():
            (folder / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")

    def _page(self) -> str:
        """The topics get the room that the rest of the page leaves."""
        text = HTML.get_template("report.html").render(
            study=self._study,
            style=inlined("page.css", "charts.css", "media.css"),
            script=inlined(*SCRIPTS),
        )
        room = PAGE_BYTES - len(text.encode(errors="replace"))
        data = explorer.read(self._connection, self._study, self._views, room)
        return text.replace(DATA, DATA + data)
