"""Every form of a file gives the clean file's result, through each command that takes it."""

import csv
import gzip
import io
import json
import re
import shutil

import duckdb
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from support import WORKED_CASE, cli, read_study

IDS = ["007", "7", "1.10", "1.1", "NA", "null", "a#1", "文書"]
GAINS = [
    {"topic_id": topic, "candidate_id": id, "gain": str(gain)}
    for topic in ("01", "1")
    for id, gain in zip(IDS, [3, 0, 1.5, 0, 2, 1, len(topic), 0.5], strict=True)
]
RUN = [
    {"topic_id": topic, "candidate_id": id, "rank": str(rank), "score": str(5.25 - rank)}
    for topic, order in (("01", IDS[::-1]), ("1", IDS[3:] + IDS[:3]))
    for rank, id in enumerate(order, 1)
]
NUMBERS = {"gain", "rank", "score", "cost", "budget", "depth", "weight"}


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def changed(rows, columns, change):
    return [{k: change(v) if v and k in columns else v for k, v in row.items()} for row in rows]


def renamed(rows, rename):
    return [{rename(name) or name: value for name, value in row.items()} for row in rows]


def typed(rows):
    return [
        {k: v if v != "" else None for k, v in r.items()} for r in changed(rows, NUMBERS, float)
    ]


def as_parquet(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(typed(rows)), file)
    return file.getvalue()


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this workbook"])
    sheet = book.create_sheet()
    for row in [["A title"], [], list(rows[0]), *(list(row.values()) for row in typed(rows)), []]:
        sheet.append([None, *row])
    book.save(file)
    return file.getvalue()


def mixed_ends(text):
    return "".join(line + ("\r\n", "\n", "\r")[n % 3] for n, line in enumerate(text.splitlines()))


def padded(rows, quote=""):
    lines = [list(rows[0]), *(row.values() for row in rows)]
    return "".join(",".join(f"  {quote}{v}{quote} " for v in line) + "\n" for line in lines)


PYTERRIER = {"topic_id": "qid", "candidate_id": "docno", "gain": "label"}
IR_MEASURES = {"topic_id": "query_id", "candidate_id": "doc_id", "gain": "relevance"}
BEIR = {"topic_id": "query-id", "candidate_id": "corpus-id", "gain": "score"}
TABLE_FORMS = {
    "bom.csv": lambda rows: "\ufeff" + as_csv(rows),
    "crlf.csv": lambda rows: as_csv(rows).replace("\n", "\r\n"),
    "cr.csv": lambda rows: as_csv(rows).replace("\n", "\r"),
    "mixed-ends.csv": lambda rows: mixed_ends(as_csv(rows)).rstrip(),
    "decimal-commas.csv": lambda rows: as_csv(
        changed(rows, NUMBERS, lambda v: str(float(v)).replace(".", ",")), delimiter=";"
    ),
    "beir.tsv": lambda rows: as_csv(renamed(rows, BEIR.get), delimiter="\t"),
    "padded.csv": padded,
    "padded-quotes.csv": lambda rows: padded(rows, '"'),
    "quoted.csv": lambda rows: as_csv(renamed(rows, PYTERRIER.get), quoting=csv.QUOTE_ALL),
    "reordered-and-extra.csv": lambda rows: as_csv(
        [{"": n, **dict(reversed(row.items())), "note": "a,\nb"} for n, row in enumerate(rows)]
    ),
    "words.csv": lambda rows: as_csv(
        renamed(
            changed(changed(rows, {"rule", "design"}, str.title), {"mandatory"}, str.upper),
            lambda name: name.replace("_", " ").title(),
        )
    ),
    "title-and-empty-rows.csv": lambda rows: (
        "Results, final\n,,\n"
        + as_csv(rows).replace("\n", "\n\n" + "," * (len(rows[0]) - 1) + "\n")
    ),
    "points.csv.gz": lambda rows: gzip.compress(
        as_csv(changed(rows, NUMBERS, lambda v: str(float(v)))).encode()
    ),
    "rows.json": lambda rows: json.dumps(typed(rows), indent=1),
    "lines.jsonl.gz": lambda rows: gzip.compress(
        "\n".join(map(json.dumps, typed(renamed(rows, IR_MEASURES.get)))).encode()
    ),
    "table.parquet": as_parquet,
    "book.xlsx": as_xlsx,
}


def as_trec(rows):
    if "gain" in rows[0]:
        return "".join("{topic_id} 0 {candidate_id} {gain}\n".format(**row) for row in rows)
    return "".join("{topic_id} Q0 {candidate_id} {rank} {score} x\n".format(**row) for row in rows)


def as_nested(rows):
    nested = {}
    for row in typed(rows):
        nested.setdefault(row["topic_id"], {})[row["candidate_id"]] = [*row.values()][-1]
    return json.dumps(nested)


def as_three_fields(rows):
    return "".join("\t".join([*row.values()][:3]) + "\n" for row in rows)


LOOSE_FORMS = TABLE_FORMS | {
    "no-extension": as_trec,
    "tabs.txt": lambda rows: as_trec(rows).replace(" ", "\t"),
    "aligned.txt": lambda rows: as_trec(rows).replace(" ", " \t ").replace("\n", " \n\n  "),
    "windows.txt": lambda rows: "\ufeff" + as_trec(rows).replace("\n", "\r\n"),
    "any-ends.txt": lambda rows: mixed_ends(as_trec(rows)),
    "comments.txt": lambda rows: (
        "# qid, docno, rank, score\n" + as_trec(rows).replace("\n", "\n# a 1 1\n# a b 1 1 c\n")
    ),
    "more-fields.txt": lambda rows: as_trec(rows).replace("\n", " and some more\n"),
    "quoted-fields.txt": lambda rows: re.sub(r"(\S+)", r'"\1"', as_trec(rows)),
    "spaced-header.txt": lambda rows: as_csv(rows, delimiter=" "),
    "trec.gz": lambda rows: gzip.compress(as_trec(rows).encode()),
    "marco.tsv": as_three_fields,
    "nested.json": as_nested,
    "csv-by-another-name.run": as_csv,
}


def evaluate(qrels, run):
    done = cli(
        "eval", qrels, run, "-q", "-m", "nDCG@5", "-m", "AP", "--format", "jsonl", "--threads", 1
    )
    assert done.status == 0, done.err
    return [json.loads(line) | {"run_id": None} for line in done.out.splitlines()]


def query(folder, sql):
    with duckdb.connect(f"{folder}/results.duckdb", read_only=True) as results:
        return results.execute(sql).fetchall()


@pytest.fixture(scope="module")
def clean_scores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    for name, rows in (("gains.csv", GAINS), ("run.csv", RUN)):
        (folder / name).write_text(as_csv(rows), encoding="utf-8")
    return evaluate(folder / "gains.csv", folder / "run.csv")


@pytest.mark.parametrize("form", LOOSE_FORMS)
def test_eval_gives_the_clean_result(form, write, clean_scores):
    qrels, run = write(f"q/{form}", LOOSE_FORMS[form](GAINS)), write(form, LOOSE_FORMS[form](RUN))
    assert evaluate(qrels, run) == clean_scores


@pytest.mark.parametrize("letters", ["ascii", "any"])
@pytest.mark.parametrize("form", LOOSE_FORMS)
def test_ids_survive(form, letters, write, load):
    """Files of ASCII alone are read by quicker paths."""
    rows = [row for row in GAINS if letters == "any" or row["candidate_id"].isascii()]
    assert load(gains=write(form, LOOSE_FORMS[form](rows))).gains == typed(rows)


def test_compare_finds_no_difference_between_the_forms(write):
    runs = [write(form, make(RUN)) for form, make in LOOSE_FORMS.items()]
    done = cli("compare", write("q.xlsx", as_xlsx(GAINS)), write("clean.csv", as_csv(RUN)), *runs)
    assert done.status == 0, done.err
    sql = "select count(distinct comparison_id), max(abs(delta)) from topic_deltas"
    assert query("rankpack-out", sql) == [(len(LOOSE_FORMS), 0)]


def write_worked_case(write, folder, forms):
    for (table, rows), form in zip(read_study(WORKED_CASE).items(), forms, strict=False):
        write(f"{folder}/{table}.{form.partition('.')[2]}", TABLE_FORMS[form](rows))


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_every_table_loads_in_every_form(form, write, load, tmp_path):
    def tables(loaded):
        return [
            changed(getattr(loaded, table), {"rule", "design"}, str.lower)
            for table in read_study(WORKED_CASE)
        ]

    write_worked_case(write, ".", [form] * 20)
    assert tables(load(tmp_path)) == tables(load(WORKED_CASE))


FORMS = list(TABLE_FORMS)


@pytest.mark.parametrize("forms", [FORMS[:9], FORMS[8:], ["words.csv"] * 9])
def test_run_gives_the_clean_result_from_an_untidy_study(forms, write, worked):
    """Each table is in another form, and each form is in some study."""
    study = "my étude [v2] 研究/a=1 *?'"
    write_worked_case(write, study, forms)
    for litter in (".DS_Store", "~$gains.xlsx", "README.md", "runs/README.txt", "runs/._a.run"):
        write(f"{study}/{litter}", b"\0\xff")
    shutil.copytree(worked.folder, f"{study}/runs/out")
    done = cli("run", study, "--out", "out")
    assert done.status == 0, done.err
    for table in ("topic_scores", "packing_ledger", "sensitivity", "proof_checks"):
        sql = f"from {table} order by all"
        assert query("out", sql) == query(worked.folder, sql)
