"""Lines of fields between spaces or tabs: TREC's runs, qrels and subtopics, and MS MARCO's runs."""

import re
import shutil
from collections.abc import Iterator
from itertools import islice, pairwise

from rankpack.inputs import records
from rankpack.inputs.cells import NUMBERS, PADDING
from rankpack.inputs.reading import SWAPPED, Cell, Reading, Request, read_csv
from rankpack.inputs.text import Text

LAYOUTS = {
    "runs": "topic_id Q0 candidate_id rank score tag",
    "gains": "topic_id iteration candidate_id gain",
    "subtopics": "topic_id claim_id candidate_id gain",
}
FIELD = re.compile(f"[^{PADDING}]+")
SMALL = re.compile(r"[-Q]?\d\d?(\.\d)?")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]?inf")


def head_rows(text: Text) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.head, 1):
        if (fields := FIELD.findall(line)) and not fields[0].startswith("#"):
            yield number, [field.strip('"') for field in fields]


def opens(text: Text) -> bool:
    """Whether the first line after any comments is plainly data, and not a header."""
    for _, fields in head_rows(text):
        return len(fields) > 3 and fields[1] in ("0", "Q0") and bool(NUMBER.fullmatch(fields[3]))
    return True


def layout(request: Request, text: Text) -> tuple[int, list[str]]:
    """How many lines come before the data, and the names of the fields that each line must have."""
    table = request.columns.table
    numbered = list(islice(head_rows(text), 50))
    names = LAYOUTS[table].split()
    if not numbered:
        return 0, names
    number, first = numbered[0]
    if len(request.columns.find(first)) > 1 and not any(map(NUMBER.fullmatch, first)):
        return number, first
    rows = [fields for _, fields in numbered]
    widths = [len(fields) for fields in rows]
    width = max(widths, key=lambda width: (widths.count(width), width))
    header = "put a header line above it that names the columns"
    rows = [fields for fields in rows if len(fields) == width]
    # TREC's second field is Q0, a round or a subtopic. Other layouts have the candidate there.
    is_second = width > 3 and differ(rows, 1) and not all(SMALL.fullmatch(row[1]) for row in rows)
    if table == "runs" and width == 4 and is_second and count_up(rows) and fall(rows):
        names = ["topic_id", "candidate_id", "rank", "score"]
    elif table == "gains" and count_up(rows) and (is_second or (width == 3 and is_deep(rows))):
        cause = "its third field counts up in every topic, as a run's ranks do"
        raise request.refusal(cause, f"{SWAPPED} If these are judgments, {header}.")
    elif is_second and table != "subtopics" and all(SMALL.fullmatch(row[2]) for row in rows):
        cause = f"the second of its {width} fields seems to be the candidate"
        raise request.refusal(cause, f"TREC's order is {LAYOUTS[table]}; for another, {header}.")
    elif table == "runs" and width == 4:
        cause = "it has 4 fields a line, as judgments do; a TREC run has 6"
        raise request.refusal(cause, f"{SWAPPED} If it is a run, {header}.")
    elif table == "runs" and width == 3:
        if not are_ranks(rows):
            cause = "its third field does not count up as the ranks of an MS MARCO run do"
            remedy = f"{SWAPPED} To say if it is a rank or a score, {header}."
            raise request.refusal(cause, remedy)
        names = ["topic_id", "candidate_id", "rank"]
    elif table == "runs" and max(widths) == 5:
        names.pop()
    elif table != "runs" and all(map(is_of_a_run, rows)):
        cause = "it has a rank and a score on each line, as a run does; judgments have 4 fields"
        raise request.refusal(cause, f"{SWAPPED} If these are judgments, {header}.")
    elif (
        table == "gains"
        and max(widths) == 3
        and any(row[1:2] not in (["0"], ["Q0"]) for row in rows)
    ):
        names.remove("iteration")
    return number - 1, names


def is_of_a_run(fields: list[str]) -> bool:
    """Judgments may have further fields too, but hardly a Q0 and a score, or a score and a tag."""
    numbers = [bool(NUMBER.fullmatch(field)) for field in fields[4:]]
    return numbers == [True, False] or (numbers[:1] == [True] and fields[1] == "Q0")


def are_ranks(rows: list[list[str]]) -> bool:
    if not all(re.fullmatch(r"\d{1,9}(\.0)?", row[2]) for row in rows):
        return False
    rises = [float(a[2]) < float(b[2]) for a, b in pairwise(rows) if a[0] == b[0]]
    return differ(rows, 2) and (any(rises) or not rises)


def differ(rows: list[list[str]], at: int) -> bool:
    """Whether no topic has one value twice in this field."""
    return len({(row[0], row[at]) for row in rows}) == len(rows)


def count_up(rows: list[list[str]]) -> bool:
    """Whether the third field numbers each topic's rows."""
    places: dict[str, list[str]] = {}
    for row in rows:
        places.setdefault(row[0], []).append(row[2].removesuffix(".0"))
    return any(
        all(own == [str(start + n) for n in range(len(own))] for own in places.values())
        for start in (0, 1)
    )


def fall(rows: list[list[str]]) -> bool:
    """Whether the numbers in the fourth field never rise within a topic."""
    numbered = [row for row in rows if NUMBER.fullmatch(row[3])]
    return all(float(a[3]) >= float(b[3]) for a, b in pairwise(numbered) if a[0] == b[0])


def is_deep(rows: list[list[str]]) -> bool:
    """Grades may count up by chance, but hardly to 3."""
    return any(row[2] in ("3", "3.0") for row in rows)


def read(request: Request, text: Text) -> Iterator[Reading]:
    skip, names = layout(request, text)
    found = request.match(names)
    if '"' not in text.marks:
        yield read_regular(request, text, skip, len(names), found)
    yield read_any(request, text, skip, len(names), found)


def read_regular(
    request: Request, text: Text, skip: int, width: int, found: dict[str, int]
) -> Reading:
    """One tab between fields, or else one space."""
    bare = text.is_ascii and not text.marks >= {" ", "\t"}
    types = ["text"] * width
    cells = {column: Cell(f"c{at}", "FIELD" if bare else "VARCHAR") for column, at in found.items()}
    # DuckDB's own cast is quicker than a checked one, and as strict where these marks are not.
    for column, at in found.items():
        if request.columns.kinds[column] in NUMBERS and not text.marks & {"_", "+"}:
            types[at], cells[column] = "double", Cell(f"c{at}", "DOUBLE")
    comment = f"if(regexp_matches(c0, '^[{PADDING}]*#'), 'a comment', null)"
    return Reading(
        read_csv(text.path, types, "\t" if "\t" in text.marks else " ", skip=skip),
        cells,
        fault=comment if "#" in text.marks else None,
        dense=True,
        large=text.size > records.LARGE_FILE,
    )


def line_fault(
    request: Request, text: Text, padding: str, width: int, found: dict[str, int]
) -> str:
    """SQL for why a line has too few fields, or further ones that cannot just be skipped."""
    gap, field = f"[{padding}]", f"[^{padding}]+"
    row = f"{gap}*({field}{gap}+){{{width}}}"
    # Joining files that lack a last line end leaves the rest of a second row after the first.
    joined = f"{row}Q?0({gap}+{field}){{{width - 2}}}{gap}*"
    # With the id `Apollo 11`, the line's numbers are in their places counting from its end too.
    numbers = {at for column, at in found.items() if request.columns.kinds[column] in NUMBERS}
    usual = width
    if request.columns.table != "runs":
        # Judgments may have a further number on every line, which is then no part of an id.
        usual = max(width, min((len(fields) for _, fields in head_rows(text)), default=0))
    fields = [f"({NUMBER.pattern})" if at in numbers else field for at in range(usual)]
    fields[0] += f"({gap}+{field})+"
    shifted = f"{gap}*{f'{gap}+'.join(fields)}{gap}*"
    return f"""case
        when fields.topic_id = '' then
            'it has ' || len(regexp_extract_all(c0, '{field}')) || ' of the {width} fields'
        when not regexp_matches(c0, '^{row}{field}') then null
        when regexp_full_match(c0, '{joined}') then 'two rows have run together'
        when regexp_full_match(c0, '{shifted}') and not regexp_matches(c0, '{gap}#') then
            'an id may hold a space, which needs a CSV file or one tab between fields'
    end"""


def read_any(request: Request, text: Text, skip: int, width: int, found: dict[str, int]) -> Reading:
    """Padding, comments, quotes and further fields, at two or three times the cost."""
    path = text.path
    if "\r" in text.marks:
        path = request.folder / "lines"
        with text.path.open(encoding="utf-8") as given, path.open("w", encoding="utf-8") as copy:
            shutil.copyfileobj(given, copy)
    padding = " \t" if text.is_ascii else PADDING
    gap, field = f"[{padding}]", f"[^{padding}]+"
    fields = [f"({field})" if at in found.values() else field for at in range(width)]
    groups = sorted(found, key=lambda column: found[column])
    rows = f"""(
        select *, regexp_extract(c0, '^{gap}*{f"{gap}+".join(fields)}', {groups}) as fields
        from (
            select c0, {skip} + row_number() over () as line
            from {read_csv(path, ["text"], chr(1), skip=skip)}
        )
        where regexp_matches(c0, '^{gap}*[^#{padding}]')
    )"""
    fault = line_fault(request, text, padding, width, found)
    unquoted = """regexp_replace(fields.{}, '^"(.+)"$', '\\1')"""
    cell = unquoted if '"' in text.marks else "fields.{}"
    cells = {column: Cell(cell.format(column), "FIELD") for column in found}
    large = text.size > records.LARGE_FILE
    return Reading(rows, cells, place="'line ' || line", fault=fault, dense=True, large=large)
