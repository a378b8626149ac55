"""CSV and TSV: DuckDB reads a regular file, and any other is split here, row by row."""

import mmap
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from rankpack.inputs import records, trec
from rankpack.inputs.reading import LONGEST_ROW, MB, Cell, Reading, Request, read_csv
from rankpack.inputs.records import TITLE_ROWS
from rankpack.inputs.text import Text

SEPARATORS = ",;\t|"
PAIRS = {
    "topics": ["topic_id", "query"],
    "candidates": ["candidate_id", "text"],
    "sources": ["candidate_id", "source_id"],
    "exclusions": ["topic_id", "candidate_id"],
}
OPENING = re.compile(' *"')
QUOTED = re.compile('((?:[^"]++|"")*+)"')


Rows = Iterator[tuple[int, list[str]]]
"""Each row's line number and cells."""


class Header(NamedTuple):
    line: int
    separator: str
    names: Sequence[str] = ()

    @property
    def is_padded(self) -> bool:
        """If so, the spaces around every unquoted cell are layout, and no part of its text."""
        return len(self.names) > 1 and all(
            name.startswith(" ") or before.endswith(" ") for before, name in pairwise(self.names)
        )


class BadQuote(Exception):
    def __init__(self, line: int, cause: str, cut_short: bool = False) -> None:
        self.line, self.cause, self.cut_short = line, cause, cut_short


def split_unquoted(lines: Iterable[str], header: Header) -> Rows:
    for number, line in enumerate(lines, header.line + 1):
        yield number, line.rstrip("\r\n").split(header.separator)


def split(lines: Iterable[str], header: Header) -> Rows:
    """Unlike `csv`, this allows spaces around a quoted cell while it keeps those of an unquoted
    one, and never takes a stray quote on trust."""
    separator, padding = header.separator, " " * header.is_padded
    numbered = enumerate(lines, header.line + 1)
    for number, line in numbered:
        if '"' not in line and not padding:
            yield number, line.rstrip("\r\n").split(separator)
            continue
        cells, at, end = [], 0, 0
        while end >= 0:
            if opening := OPENING.match(line, at):
                quoted, line, at = close_quote(line, opening.end(), number, numbered, header)
            end = line.find(separator, at)
            rest = line[at:end] if end >= 0 else line[at:].rstrip("\r\n")
            if opening and rest.strip():
                raise BadQuote(number, "text follows the closing quote of a cell")
            cells.append(quoted if opening else rest.strip(padding))
            at = end + 1
        yield number, cells


def close_quote(
    line: str, at: int, number: int, later: Iterator[tuple[int, str]], header: Header
) -> tuple[str, str, int]:
    """A quoted cell's text, the line that it ends on, and the place after its closing quote."""
    parts, size = [], 0
    while not (closed := QUOTED.match(line, at)):
        parts.append(line[at:])
        size += len(line)
        before, line, at = line, next(later, (0, ""))[1], 0
        if not line:
            raise BadQuote(number, "a quoted cell is not closed", before[-1:] not in "\r\n")
        if size > LONGEST_ROW:
            raise BadQuote(number, f"a quoted cell is not closed within {LONGEST_ROW // MB} MB")
        tabs = len(header.names) - 1
        if header.separator == "\t" and before.count("\t") == line.count("\t") == tabs:
            raise BadQuote(number, "a quoted cell runs on into the next row")
    return "".join([*parts, closed[1]]).replace('""', '"'), line, closed.end()


def find_header(request: Request, text: Text) -> Header | None:
    """The first line that names the table's columns. None for a TREC file, which has none."""
    columns = request.columns
    may_be_trec = columns.table in trec.LAYOUTS
    lines = [(n, line) for n, line in enumerate(text.head[:TITLE_ROWS], 1) if line.strip()]
    if may_be_trec and trec.opens(text):
        return None
    nearest, most = None, 0
    for number, line in lines:
        for separator in [s for s in SEPARATORS if s in line] or ",":
            try:
                _, names = next(split([line], Header(number, separator)))
                header = Header(number, separator, names)
            except BadQuote:
                continue
            if columns.fits(header.names):
                return header
            if (known := len(columns.find(header.names))) > most:
                nearest, most = header, known
    number, line = lines[0] if lines else (1, "")
    if may_be_trec and most < 2 and not opens_with_names([line for _, line in lines]):
        return None
    if not nearest and columns.table in PAIRS and re.fullmatch(r"\S*\d\S*\t[^\t]*\t*", line):
        return Header(0, "\t", PAIRS[columns.table])
    return nearest or Header(number, ",", re.split(f"[{SEPARATORS}]", line))


def opens_with_names(lines: list[str]) -> bool:
    """Whether the first line is a header, though of unknown names, and so not TREC's."""
    if all(len(line.split()) < 3 for line in lines):
        return True
    first, *rest = (any(map(trec.NUMBER.fullmatch, line.split())) for line in lines)
    if first or lines[0].startswith("#"):
        return False
    return any(lines[0].count(mark) > 1 for mark in ",;|") or ("\t" in lines[0] and all(rest[:9]))


def read_pairs(request: Request, text: Text, header: Header) -> Iterator[Reading]:
    """Two fields and no header, as MS MARCO keeps its queries and passages."""
    cells = {column: Cell(f"c{at}") for at, column in enumerate(header.names)}
    is_quoted = text.head[0].startswith('"')
    if not is_quoted:
        yield Reading(read_csv(text.path, ["text", "text"], "\t"), cells)
    try:
        with text.open() as lines:
            rows = (split if is_quoted else split_unquoted)(lines, header)
            yield records.spool_table(request, header.names, request.match(header.names), rows)
    except BadQuote as error:
        raise request.refusal(error.cause, "Close the quote.", f"line {error.line}") from None


def read(request: Request, text: Text, header: Header) -> Iterator[Reading]:
    if not header.line:
        yield from read_pairs(request, text, header)
        return
    found = request.match(header.names, f"line {header.line}")
    records.pass_over(request, text.head[: header.line - 1])
    tell_of_float_ids(request, text, header, found)
    if request.columns.table == "measures" and len(header.names) == 1:
        # A measure's name may hold commas, as in P.5,10.
        header = header._replace(separator="\t")
    separator, decimal_comma = header.separator, header.separator == ";"
    if is_regular(text, header):
        bare = text.is_ascii and not text.marks & ({" ", "\t", '"'} - {separator})
        yield Reading(
            read_csv(text.path, ["text"] * len(header.names), separator, quote='"', skip=1),
            {
                column: Cell(f"c{at}", "FIELD" if bare else "VARCHAR")
                for column, at in found.items()
            },
            decimal_comma=decimal_comma,
            large=text.size > records.LARGE_FILE,
        )

    def spool(rows: Callable[[Iterable[str], Header], Rows]) -> Reading:
        with text.open() as lines:
            below = rows(islice(lines, header.line, None), header)
            if request.columns.table == "arms" and text.is_ended:
                # It is typed by hand, and has many optional columns.
                below = ((n, cells + [""] * (len(header.names) - len(cells))) for n, cells in below)
            reading = records.spool_table(request, header.names, found, below)
        return reading._replace(decimal_comma=decimal_comma)

    try:
        yield spool(split)
    except BadQuote as error:
        if separator != "\t" or error.cut_short or '"' in text.head[header.line - 1]:
            remedy = "Close the quote, and double any inside the cell. Or the file was cut short."
            raise request.refusal(error.cause, remedy, f"line {error.line}") from None
        # Many TSV files are not quoted at all, and a passage may well begin with a quotation.
        yield spool(split_unquoted)


def is_regular(text: Text, header: Header) -> bool:
    """Whether DuckDB's strict scan, if it succeeds, gives what `split` would."""
    if header.line > 1 or header.is_padded or not header.names[-1].strip():
        return False
    if '"' not in text.marks:
        return True
    with text.path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        # It sees a quote after one space as the start of a quoted cell, but not after two.
        return header.separator != "\t" and data.find(b'  "') < 0


def tell_of_float_ids(request: Request, text: Text, header: Header, found: dict[str, int]) -> None:
    """A frame with a blank among its integer ids saves them all as 7.0, which then matches no 7."""
    rows = [line.split(header.separator) for line in text.head[header.line : header.line + 20]]
    for column in ("topic_id", "candidate_id", "claim_id"):
        at = found.get(column, len(header.names))
        ids = [row[at] for row in rows if at < len(row) == len(header.names) and row[at]]
        if ids and all(re.fullmatch(r"\d+\.0", id) for id in ids):
            request.notify(f"{column} is text, so {ids[0]} does not match {ids[0][:-2]}")
