"""dbt reads a seed or a var as the loader reads a file."""

import json

import duckdb
from projects import copy_project, dbt

PASSAGE = {"question": "q", "candidate_id": "a"}
SEEDS = {
    "column_names": [
        {"name": "topic_id", "theirs": "Question"},
        {"name": "gain", "theirs": "esci"},
    ],
    "grades": [{"word": "Exact", "gain": 2.5}],
    "runs": [{"run_id": "r", **PASSAGE, "rank": 1}],
    "gains": [{**PASSAGE, "esci": "exact"}, {**PASSAGE, "candidate_id": "b", "esci": 1}],
    "embeddings": [{"candidate_id": "a", "embedding": "[0.5, -1]"}],
    "supports": [
        {**PASSAGE, "claim_id": word, "supported": word} for word in ("Yes", "0", "Unknown")
    ],
}


def test_names_grades_vectors_and_verdicts(tmp_path):
    project = copy_project(tmp_path, SEEDS, only=[])
    (project / "models/staging/read.sql").write_text(
        """select
            (select list((topic_id, gain) order by gain) from {{ input('gains') }}),
            (select embedding from {{ input('embeddings') }}),
            (select list(supported order by supported) from {{ input('supports') }})"""
    )
    (project / "models/staging/doubted.sql").write_text("from {{ input('answers') }}")
    answers = {"rankpack_answers": "(select 0 as llm_label) as given"}
    done = dbt(project, "run", "--select", "read", "doubted", "--vars", json.dumps(answers))
    assert "answers has the column llm_label, which could change the answer" in done.out
    with duckdb.connect(next(project.rglob("*.duckdb"))) as built:
        [(schema,)] = built.sql(
            "select table_schema from information_schema.tables where table_name = 'read'"
        ).fetchall()
        assert built.sql(f"from {schema}.read").fetchall() == [
            ([("q", 1), ("q", 2.5)], [0.5, -1], ["false", "true", "unknown"])
        ]
