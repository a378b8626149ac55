"""The data behind the topic table and the topic view, as JSON that the page's script reads.
DuckDB writes the bulk of it, which is many times quicker than passing it through Python."""

import json
from types import SimpleNamespace
from typing import Any

import duckdb
from markupsafe import Markup

from rankpack.render.report import wording
from rankpack.render.report.facts import Study

TABLE_BYTES = 4_500_000
ALL_BYTES = 7_500_000
BYTES_OF_A_NUMBER = 7
MOST_RANKS = 30
ARM_FIELDS = (
    "arm_id",
    "scored",
    "packs",
    "rule",
    "budget",
    "unit",
    "claims_version",
    "candidates_version",
)


def number(value: str) -> str:
    return f"if(isfinite({value}), round({value}, 6), null)"


# What a topic's view reads. DuckDB's JSON has no way to spell an overflowed DCG, hence `number`.
DETAIL = {
    "passages": "from shown_passages",
    "excerpts": "from passage_excerpts",
    "steps": f"""select arm_id, topic_id, rank, candidate_id, gain,
        {", ".join(f"{number(name)} as {name}" for name in ("worth", "discount", "adds", "dcg"))}
        from dcg_steps where rank <= {MOST_RANKS}""",
    "moves": f"""select * exclude (branch) from rank_changes
        where branch is null and least(baseline_rank, treatment_rank) <= {MOST_RANKS}""",
    "claims": "select * replace (left(text, 400) as text) from study_claims",
    "traces": """select arm_id, topic_id, evidence_id, first_loss from stage_trace
        where branch is null and evidence_kind = 'claim'""",
    "ceilings": f"""select arm_id, topic_id, best_candidates,
        {number("columns('coverage|_pool|_fit|_rule')")}
        from coverage_ceilings where branch is null""",
    "diagnoses": f"""select arm_id, topic_id, diagnosis, status, {number("size")} as size,
        left(evidence, 400) as evidence from topic_diagnoses where branch is null""",
    "citations": "from citation_checks",
    "violations": """select comparison_id, topic_id, check_name, candidate_id, field,
            baseline_value, treatment_value
        from proof_violations semi join (from report_topics where detailed) using (topic_id)
        where branch is null qualify row_number() over (partition by comparison_id, topic_id
            order by check_name, candidate_id, field, baseline_value, treatment_value) <= 20""",
}


def views(study: Study) -> list[dict[str, Any]]:
    """What the table can show: each comparison, then each arm that is in none."""

    def view(name: str, arms: list[str], **more: object) -> dict[str, Any]:
        wanted = [study.primary.measure, "Coverage", "PackedGain"]
        measures = [m for m in wanted if any((arm, m) in study.score for arm in arms)]
        measures = measures or wanted[:1]
        return {"name": name, "arms": arms, "measures": measures, "comparison": None} | more

    found = []
    for each in study.comparisons:
        arms = [each.baseline, each.treatment]
        name = f"{each.comparison_id}: {each.treatment} against {each.baseline}"
        made = view(name, arms, comparison=each.comparison_id, valid=each.valid)
        made["evidence"] = each.evidence
        if findings := study.findings[each.comparison_id]:
            made["measures"] = [finding.measure for finding in findings]
        found.append(made)
    compared = {arm for made in found for arm in made["arms"]}
    return found + [view(f"{arm} alone", [arm]) for arm in study.arm if arm not in compared]


def table(connection: duckdb.DuckDBPyConnection, shown: list[dict[str, Any]]) -> tuple[int, str]:
    """How many topics are listed, and their columns, each in the order of `report_topics`."""
    measures = sorted({measure for view in shown for measure in view["measures"]})
    columns = {(arm, m) for view in shown for arm in view["arms"] for m in view["measures"]}
    width = len(columns) + sum(len(view["measures"]) for view in shown if view["comparison"])
    ((listed, text),) = connection.execute(
        f"""with listed as materialized (
            select topic_id, place, left(query, 300) as shown_query, slice
            from report_topics join topic_set using (topic_id)
            qualify is_worst or {TABLE_BYTES} >= sum({width * BYTES_OF_A_NUMBER}
                + strlen(json_array(topic_id, shown_query, slice))) over (order by place)
        ), cells as materialized (
            select 'score' as kind, arm_id as id, measure, topic_id, round(value, 4) as value
            from topic_scores where branch is null and measure in (select unnest($1::varchar[]))
            union all
            select 'delta', comparison_id, measure, topic_id,
                round(delta, if(abs(delta) < 1e-4, 9, 4))
            from topic_deltas semi join key_findings using (comparison_id, measure)
            union all
            select 'failed', comparison_id, '', topic_id, count(*) from proof_checks
            where branch is null and status = 'fail' group by all
        ), series as (
            select kind, id, measure, list(if(isfinite(value), value, null) order by place) as cells
            from (select distinct kind, id, measure from cells) cross join listed
            left join cells using (kind, id, measure, topic_id) group by all
        )
        select count(*), json_object(
            'topics', list([topic_id, shown_query, slice] order by place),
            'series', (select coalesce(list(series order by kind, id, measure), []) from series))
        from listed""",
        [measures],
    ).fetchall()
    return listed, text


def details(connection: duckdb.DuckDBPyConnection, room: int) -> tuple[dict[str, Any], list[str]]:
    """The columns of each part of a topic's view, and the rows of as many topics as have room."""
    topics = connection.execute(
        "select topic_id, is_worst from report_topics where detailed order by place"
    ).fetchall()
    columns, parts = {}, {}
    for name, sql in DETAIL.items():
        columns[name] = [each for each in connection.sql(sql).columns if each != "topic_id"]
        cells = ", ".join(f'"{each}"' for each in columns[name])
        parts[name] = dict(
            connection.execute(
                f"""select topic_id,
                    array_to_string(list_sort(list(json_array({cells})::varchar)), ',')
                from ({sql}) semi join (from report_topics where detailed) using (topic_id)
                group by topic_id"""
            ).fetchall()
        )
    kept = []
    for topic_id, is_worst in topics:
        rows = ",".join(f"[{part.get(topic_id, '')}]" for part in parts.values())
        text = in_script(f"[{json.dumps(topic_id)},[{rows}]]")
        room -= len(text.encode())
        if is_worst or room >= 0:
            kept.append(text)
    return columns, kept


def in_script(json_text: str) -> str:
    """With no `<` in it, JSON cannot end its script element."""
    return json_text.replace("<", "\\u003c")


def read(connection: duckdb.DuckDBPyConnection, study: Study) -> SimpleNamespace:
    shown = views(study)
    listed, cells = table(connection, shown)
    columns, detailed = details(connection, ALL_BYTES - len(cells.encode()))
    about = {
        "views": shown,
        "columns": columns,
        "arms": [{name: getattr(arm, name) for name in ARM_FIELDS} for arm in study.arms],
        "k": study.k,
        "mostRanks": MOST_RANKS,
        "primary": study.primary.measure,
        "digits": {each.measure: wording.digits(each) for each in study.measures},
        "stages": [vars(stage) for stage in study.stages],
        "words": wording.WORDS,
        "unknown": wording.UNKNOWN_STAGES,
        "diagnoses": list(wording.DIAGNOSES),
    }
    head = in_script(f'"about":{json.dumps(about)},"table":{cells}')
    text = f'{{{head},"details":[{",".join(detailed)}]}}'
    return SimpleNamespace(json=Markup(text), views=shown, listed=listed, detailed=len(detailed))
