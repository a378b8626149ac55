"""The SQL that gives a reading's cells their types, and finds the ones that have none."""

import shlex
from typing import NamedTuple

from rankpack.engine.sql import identifier, literal
from rankpack.errors import Problem
from rankpack.inputs.columns import Columns
from rankpack.inputs.reading import SHOWN_PROBLEMS, Cell, Reading, Request, shown

TYPES = {
    "flag": "boolean",
    "number": "double",
    "score": "double",
    "whole": "double",
    "order": "bigint",
    "vector": "double[]",
}
NUMBERS = ("number", "score", "whole")
PADDING = " \t\r\n\u00a0\u200b\u202f\u3000\ufeff"
SHOWN_WORDS = 20
EXACT_UP_TO = {"FLOAT": 2**24, "DOUBLE": 2**53}


class Check(NamedTuple):
    """`test` reads the column's cell as {raw}, and its typed value as {value}."""

    test: str
    cause: str
    remedy: str


NOT_A_NUMBER = "not a number", "Give a plain number, as in 1500 or 0.25."
FLAG = """case when lower({raw}::text) in ('true', 't', 'yes', 'y', '1', '1.0') then true
    when lower({raw}::text) in ('false', 'f', 'no', 'n', '0', '0.0') then false end"""
# The other words are nuggetizer's, and those of entailment models.
VERDICT = f"""case when lower({{raw}}::text) in ('support', 'entailment') then 'true'
    when lower({{raw}}::text) in ('not_support', 'neutral', 'contradiction') then 'false'
    when lower({{raw}}::text) in ('unknown', 'partial_support') then 'unknown'
    else ({FLAG})::text end"""
# numpy prints a list with no commas, and PostgreSQL prints one in braces.
LISTED = r"""case when starts_with({raw}, '{') then translate({raw}, '{}', '[]')
    when contains({raw}, ',') then {raw}
    else regexp_replace({raw}, '([\d.])\s+([-\d.])', '\1,\2', 'g')
        .regexp_replace('([\d.])\s+([-\d.])', '\1,\2', 'g') end"""
UNREAD = "({value} is null and {raw} is not null)"
BLANK = Check("{raw} is null", "blank", "Fill it in, or remove the row.")


def fill(sql: str, column: str) -> str:
    return sql.replace("{raw}", f"raw_{column}").replace("{value}", identifier(column))


def trim_id(given: object) -> str:
    """An id as the loader keeps it."""
    return str(given).strip(PADDING)


def is_text(cell: Cell) -> bool:
    return cell.type in ("VARCHAR", "FIELD")


def raw_cell(cell: Cell, kind: str) -> Cell:
    """Null where it is blank; a number if it was one and is to be one; otherwise text."""
    sql, type = cell
    numeric = type in EXACT_UP_TO or type.endswith(("INT", "INTEGER")) or type == "BOOLEAN"
    if kind == "vector" and type.endswith("]"):
        return cell
    if type == "FLOAT" and kind == "number":
        # Widening would make a gain of 0.7 into 0.69999999, which is below a `rel` of 0.7.
        return Cell(f"{sql}::text::double", "DOUBLE")
    if type.startswith("DECIMAL") and kind == "id":
        return Cell(rf"regexp_replace({sql}::text, '\.0+$', '')", "FIELD")
    if type == "FIELD" or (numeric and (kind in TYPES or type in EXACT_UP_TO)):
        return cell
    if numeric:
        return Cell(f"{sql}::text", "FIELD")
    text = f"try(decode({sql}))" if type == "BLOB" else f"{sql}::text"
    if kind in ("text", "vector"):
        return Cell(f"nullif({text}, '')")
    # To trim is ten times the work of seeing that there is no need.
    trimmed = f"nullif(trim({text}, '{PADDING}'), '')"
    return Cell(f"if(regexp_full_match({text}, '[!-~]+'), {text}, {trimmed})")


def typed(raw: Cell, kind: str, reading: Reading) -> tuple[str, list[Check]]:
    """A cell's value, and the ways in which the cell may not be one."""
    if kind == "flag":
        return FLAG, [Check(UNREAD, "neither true nor false", "Give true or false.")]
    if kind == "verdict":
        return VERDICT, [Check(UNREAD, "neither true nor false", "Give true, false or unknown.")]
    if kind == "vector":
        test = UNREAD + " or list_count({value}) < len({value})"
        check = Check(test, "not a list of numbers", "Give one such as [0.1, -0.25].")
        return f"try_cast({LISTED if is_text(raw) else '{raw}'} as double[])", [check]
    if kind in TYPES and is_text(raw):
        text = "replace({raw}, ',', '.')" if reading.decimal_comma else "{raw}"
        # DuckDB would read 1_0 as 10 and +-1 as -1.
        test = """({value} is null and {raw} is not null) or isnan({value})
            or contains({raw}, '_') or starts_with({raw}, '+-')"""
        return f"try_cast({text} as double)", [Check(test, *NOT_A_NUMBER)]
    if kind in TYPES:
        return "{raw}::double", [Check("isnan({value})", *NOT_A_NUMBER)]
    if raw.type in EXACT_UP_TO:
        value = """case when isnan({raw}) then null
            when {raw} = floor({raw}) then try_cast({raw} as bigint)::text else {raw}::text end"""
        test = f"abs({{raw}}) >= {EXACT_UP_TO[raw.type]} and not isnan({{raw}})"
        return value, [Check(test, "a float too large to be exact", "Keep ids as text.")]
    return "{raw}", []


def graded(number: str, grades: dict[str, float]) -> str:
    """The gain that `grades` gives a cell's word, or else its number."""
    cases = (
        f"when lower(raw_gain::text) = lower({literal(word)}) "
        f"or {number} = try_cast({literal(word)} as double) then '{gain!r}'::double"
        for word, gain in grades.items()
    )
    return f"case {' '.join(cases)} else {number} end"


def grouping(columns: Columns, reading: Reading, column: str) -> Check:
    """Where commas may be decimal, 1.200 and 1,200 are in doubt: always for a count, and for any
    number if the file uses both marks."""
    test = r"regexp_full_match({raw}, '[-+]?[1-9]\d?\d?[.,]\d\d\d')"
    if columns.kinds[column] != "whole" and column != "rank":
        cells = (cell.sql for name, cell in reading.cells.items() if columns.kinds[name] in NUMBERS)
        both = f"""select bool_or(',' in numbers) and bool_or('.' in numbers)
            from (select concat({", ".join(cells)}) as numbers from {reading.rows})"""
        test += f" and ({both})"
    remedy = "Use no thousands separator, one decimal mark, and no decimals in a count."
    return Check(test, "which could be thousands or decimals", remedy)


class Typing:
    """A reading as two queries: its typed rows, which fails on a bad cell, and its bad cells."""

    def __init__(self, request: Request, reading: Reading) -> None:
        self.reading = reading
        columns, version = request.columns, request.version
        self.checks: dict[str, list[Check]] = {}
        raws, values = [], []
        for column, cell in reading.cells.items():
            kind = columns.kinds[column]
            raw = raw_cell(cell, kind)
            value, checks = typed(raw, kind, reading)
            value = fill(value, column)
            if column == "gain" and columns.table != "grades" and columns.glossary.grades:
                value = graded(value, columns.glossary.grades)
                checks = [Check("isnan({value}) or " + UNREAD, *NOT_A_NUMBER)]
            if reading.decimal_comma and kind in NUMBERS:
                checks.append(grouping(columns, reading, column))
            if column in columns.required or reading.dense:
                checks.append(BLANK)
            elif column == "version" and version:
                cause = f"though the file is given as the version {version}"
                checks.append(Check(f"{{raw}} != {literal(version)}", cause, "Drop the column."))
            elif (columns.table, column) == ("gains", "gain") and (version or "base") == "base":
                base = " and coalesce(version, 'base') = 'base'" * ("version" in reading.cells)
                checks.append(BLANK._replace(test=BLANK.test + base))
            raws.append(f"{raw.sql} as raw_{column}")
            values.append(f"{value} as {identifier(column)}")
            self.checks[column] = [c._replace(test=fill(c.test, column)) for c in checks]
        self._version = version
        self._raws, self._values = ", ".join(raws), ", ".join(values)

    def _rows(self, place: str = "null") -> str:
        reading = self.reading
        filled = " or ".join(f"raw_{column} is not null" for column in reading.cells)
        return f"""(select *, {self._values} from (
            select {self._raws}, {place} as place, {reading.fault or "null"} as fault
            from {reading.rows}) {"" if reading.dense else f"where {filled}"})"""

    def rows(self) -> str:
        selected = []
        whole_row = ["fault is not null"] if self.reading.fault else []
        for column, checks in self.checks.items():
            name = identifier(column)
            bad = " or ".join([*whole_row, *(check.test for check in checks)])
            value = literal(self._version) if column == "version" and self._version else name
            selected.append(f"if({bad}, error('a bad cell'), {value}) as {name}" if bad else name)
            whole_row = []
        if self._version and "version" not in self.checks:
            selected.append(f"{literal(self._version)} as version")
        return f"select {', '.join(selected)} from {self._rows()}"

    def _label_words(self, request: Request) -> Problem | None:
        found = request.engine.connection.execute(
            rf"""select raw_gain::text as given, first(place)
            from {self._rows(self.reading.place or "null")}
            where gain is null and fault is null and regexp_matches(given, '^\pL')
            group by given order by given limit {SHOWN_WORDS + 1}"""
        ).fetchall()
        if not 0 < len(found) <= SHOWN_WORDS:
            return None
        words = [shown(word) for word, _ in found]
        example = shlex.quote(",".join(f"{word}=N" for word in words))
        remedy = f"Give each word's gain with --grades {example} (in a study, grades)."
        cause = f"gain holds words, not numbers: {', '.join(words)}"
        return request.problem(cause, remedy, shown(found[0][1], 120))

    def problems(self, request: Request) -> list[Problem]:
        """The first few bad cells, in the order of the input."""
        is_label = "gain" in self.checks and request.columns.table != "grades"
        if is_label and (words := self._label_words(request)):
            return [words]
        checks = [(column, check) for column in self.checks for check in self.checks[column]]
        failed = ", ".join(["fault is not null", *(check.test for _, check in checks)])
        raws = ", ".join(["fault::text", *(f"raw_{column}::text" for column, _ in checks)])
        found = request.engine.connection.execute(
            f"""select place, [{failed}] as failed, [{raws}]
            from {self._rows(self.reading.place or "null")}
            where list_contains(failed, true) limit {SHOWN_PROBLEMS}"""
        ).fetchall()
        problems = []
        for place, (faulty, *fails), (fault, *cells) in found:
            if faulty:
                remedy = "Mend or remove the line. If the file was cut short, make it again."
                problems.append(request.problem(fault, remedy, place))
                continue
            for (column, check), fail, cell in zip(checks, fails, cells, strict=True):
                if fail:
                    given = "" if cell is None else literal(shown(cell)) + ", "
                    cause = f"{column} is {given}{check.cause}"
                    problems.append(request.problem(cause, check.remedy, shown(place, 120)))
        return problems
