"""A version reads base wherever it has no row, so new rows can end up beside older ones."""

from rankpack.engine.runner import Engine
from rankpack.errors import Problem, RankpackError
from rankpack.jobs.annotate import texts


def refuse_two_units(engine: Engine, version: str, unit: str) -> None:
    engine.build("pools", "stg_costs")
    mixed = engine.query(
        """select costs.version, min_by(costs.unit, candidate_id) filter (differs),
            min(candidate_id) filter (differs) as candidate
        from (select *, unit is distinct from ? as differs from stg_costs) as costs
        semi join pools using (topic_id, candidate_id)
        left join (select distinct version as given_in, candidate_id, true as is_new from new_costs)
            using (given_in, candidate_id)
        group by all having bool_or(is_new) and candidate is not null order by all""",
        [unit],
    )
    for reader, other, candidate in mixed.rows:
        raise refusal(
            "costs", version, reader, f"{unit} with {other or 'no stated unit'}", candidate
        )


def refuse_two_models(engine: Engine, version: str) -> None:
    """The cosine of two models' vectors means nothing, even where their lengths agree."""
    engine.build("pools")
    mixed = engine.query(
        f"""with held as (select version, candidate_id from {texts.given("embeddings")})
        select reader, min(candidate_id) from (
            select readers.version as reader, held.candidate_id
            from held semi join pools using (candidate_id),
                (select distinct version from held where $1 in ('base', version)) as readers
            where held.version = 'base'
            except from held
        )
        group by reader order by all""",
        [version],
    )
    for reader, candidate in mixed.rows:
        raise refusal("embeddings", version, reader, "new vectors with older ones", candidate)


def refusal(table: str, version: str, reader: str, what: str, candidate: str) -> RankpackError:
    remedy = f"Remove that version's {table}, or give a new name with --version."
    if version != "base":
        remedy = f"Give every pool candidate a text, so that none keeps its base {table}."
    cause = f"it would mix {what} (candidate {candidate})"
    return RankpackError(Problem(f"{table}, version {reader}", cause, remedy))
