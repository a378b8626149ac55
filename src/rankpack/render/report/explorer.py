"""The data behind the topic table and the topic view, as JSON that the page's script reads.
DuckDB writes the bulk of it, which is many times quicker than passing it through Python."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import duckdb

from rankpack.render.report import wording
from rankpack.render.report.facts import Study

TABLE_SHARE = 0.6
BYTES_OF_A_NUMBER = 7
MOST_RANKS = 30
ARM_FIELDS = (
    "arm_id",
    "scored",
    "packs",
    "rule",
    "budget",
    "unit",
    "labels_version",
    "claims_version",
    "candidates_version",
)


def number(value: str) -> str:
    return f"if(isfinite({value}), round({value}, 6), null)"


# What a topic's view reads. DuckDB's JSON has no way to spell an overflowed DCG, hence `number`.
DETAIL = {
    "passages": "from shown_passages semi join shown_arms using (arm_id)",
    "excerpts": "from passage_excerpts",
    "steps": f"""select arm_id, topic_id, rank, candidate_id, gain,
        {", ".join(f"{number(name)} as {name}" for name in ("worth", "discount", "adds", "dcg"))}
        from dcg_steps semi join shown_arms using (arm_id) where rank <= {MOST_RANKS}""",
    "moves": f"""select * exclude (branch) from rank_changes
        semi join shown_comparisons using (comparison_id)
        where least(baseline_rank, treatment_rank) <= {MOST_RANKS}""",
    "claims": "select * replace (left(text, 400) as text) from study_claims",
    "traces": """select arm_id, topic_id, evidence_id, first_loss, lost_by, candidate_id
        from stage_trace semi join shown_arms using (arm_id) where evidence_kind = 'claim'""",
    "contexts": """select arm_id, topic_id, passages, cost
        from packed_contexts semi join shown_arms using (arm_id)""",
    "ceilings": f"""select arm_id, topic_id, best_candidates, method,
        {number("columns('coverage|_pool|_fit|_rule')")}
        from coverage_ceilings semi join shown_arms using (arm_id)""",
    "diagnoses": f"""select arm_id, topic_id, diagnosis, status, {number("size")} as size,
        left(evidence, 400) as evidence
        from topic_diagnoses semi join shown_arms using (arm_id)""",
    "citations": "from citation_checks semi join shown_arms using (arm_id)",
    "violations": """select comparison_id, topic_id, check_name, candidate_id, field,
            baseline_value, treatment_value
        from proof_violations semi join (from report_topics where detailed) using (topic_id)
        semi join shown_comparisons using (comparison_id)
        qualify row_number() over (partition by comparison_id, topic_id
            order by check_name, candidate_id, field, baseline_value, treatment_value) <= 20""",
}


def subjects(study: Study) -> list[dict[str, Any]]:
    """What the table can show: each comparison, then each arm that is in none."""

    def subject(name: str, arms: list[str], **more: object) -> dict[str, Any]:
        wanted = [study.primary.measure, "Coverage", "PackedGain"]
        measures = [m for m in wanted if any((arm, m) in study.score for arm in arms)]
        measures = measures or wanted[:1]
        return {"name": name, "arms": arms, "measures": measures, "comparison": None} | more

    found = []
    for each in study.comparisons:
        arms = [each.baseline, each.treatment]
        name = f"{each.comparison_id}: {each.treatment} against {each.baseline}"
        made = subject(name, arms, comparison=each.comparison_id, valid=each.valid, no=each.place)
        made["reordered"] = "order" in each.changed
        if findings := study.findings[each.comparison_id]:
            made["measures"] = [finding.measure for finding in findings]
        found.append(made)
    compared = {arm for made in found for arm in made["arms"]}
    return found + [subject(f"{arm} alone", [arm]) for arm in study.arm if arm not in compared]


def table(connection: duckdb.DuckDBPyConnection, shown: list[dict[str, Any]], room: float) -> str:
    """As many topics as have room, and their columns, each in the order of `report_topics`."""
    measures = sorted({measure for each in shown for measure in each["measures"]})
    arms = {arm for each in shown for arm in each["arms"]}
    width = len(arms) * len(measures) + sum(len(each["measures"]) for each in shown)
    ((text,),) = connection.execute(
        f"""with listed as materialized (
            select topic_id, place, left(query, 300) as shown_query, slice
            from report_topics join topic_set using (topic_id)
            qualify place = 1 or {room} >= sum({width * BYTES_OF_A_NUMBER} + strlen(
                replace(json_array(topic_id, shown_query, slice), '<', '\\u003c')
            )) over (order by place)
        ), cells as materialized (
            select 'score' as kind, arm_id as id, measure, topic_id, round(value, 4) as value
            from topic_scores semi join shown_arms using (arm_id)
            where measure in (select unnest($1::varchar[]))
            union all
            select 'delta', comparison_id, measure, topic_id,
                round(delta, if(abs(delta) < 1e-4, 9, 4))
            from topic_deltas semi join shown_findings using (comparison_id, measure)
            union all
            select 'failed', comparison_id, '', topic_id, count(*)
            from proof_checks semi join shown_comparisons using (comparison_id)
            where status = 'fail' group by all
        ), series as (
            select kind, id, measure, list(if(isfinite(value), value, null) order by place) as cells
            from (select distinct kind, id, measure from cells) cross join listed
            left join cells using (kind, id, measure, topic_id) group by all
        )
        select json_object(
            'topics', list([topic_id, shown_query, slice] order by place),
            'series', (select coalesce(list(series order by kind, id, measure), []) from series))
        from listed""",
        [measures],
    ).fetchall()
    return in_script(text)


class Views(NamedTuple):
    columns: dict[str, list[str]]
    """Of each part of a topic's view."""
    topics: list[str]
    """Each detailed topic's parts, as JSON: the cards' worst first."""


def views(connection: duckdb.DuckDBPyConnection) -> Views:
    columns = {
        name: [each for each in connection.sql(sql).columns if each != "topic_id"]
        for name, sql in DETAIL.items()
    }
    topics = connection.execute(
        """select topic_id from report_topics where detailed order by topic_id not in (
            select worst_topic_id from comparison_scores
            semi join shown_findings using (comparison_id, measure) where regressions > 0
        ), place"""
    )
    order = [topic_id for (topic_id,) in topics.fetchall()]
    parts = {}
    for name, sql in DETAIL.items():
        cells = ", ".join(f'"{each}"' for each in columns[name])
        parts[name] = dict(
            connection.execute(
                f"""select topic_id,
                    array_to_string(list_sort(list(json_array({cells})::varchar)), ',')
                from ({sql}) semi join (from report_topics where detailed) using (topic_id)
                group by topic_id"""
            ).fetchall()
        )
    texts = []
    for topic_id in order:
        rows = ",".join(f"[{part.get(topic_id, '')}]" for part in parts.values())
        texts.append(in_script(f"[{json.dumps(topic_id)},[{rows}]]"))
    return Views(columns, texts)


def fitting(texts: list[str], room: int) -> Iterator[str]:
    for text in texts:
        if (size := len(text.encode()) + 1) <= room:
            room -= size
            yield text


def in_script(json_text: str) -> str:
    """With no `<` in it, JSON cannot end its script element."""
    return json_text.replace("<", "\\u003c")


def read(connection: duckdb.DuckDBPyConnection, study: Study, seen: Views, room: int) -> str:
    """The JSON, in `room` bytes at most."""
    shown = subjects(study)
    about = {
        "subjects": shown,
        "columns": seen.columns,
        "arms": [{name: getattr(arm, name) for name in ARM_FIELDS} for arm in study.arms],
        "topics": study.count.topics,
        "k": study.k,
        "mostRanks": MOST_RANKS,
        "primary": study.primary.measure,
        "digits": {each.measure: wording.digits(each) for each in study.measures},
        "factors": study.factor,
        "words": wording.WORDS,
        "unknown": wording.UNKNOWN_STAGES,
        "diagnoses": wording.DIAGNOSES,
    }
    head = f'{{"about":{in_script(json.dumps(about))}'
    head += f',"table":{table(connection, shown, room * TABLE_SHARE)},"details":['
    return head + ",".join(fitting(seen.topics, room - len(head.encode()) - 2)) + "]}"
