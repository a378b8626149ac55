"""Numbers and findings in words, the same for the page and for the comment."""

from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace as Row
from typing import Any

from rankpack.output.manifest import LABELS
from rankpack.render.report.facts import Study, grouped

DIAGNOSES = {
    "candidate_miss": "The pool lacks relevant passages that would raise the score.",
    "ordering_error": "A better order of the same pool would raise the score.",
    "tie_instability": "The score depends on how tied passages are ordered.",
    "label_mismatch": "Another version of the labels disagrees on the top k.",
    "representation_loss": "Evidence lies beyond the text that the scorer saw.",
    "duplicate_crowding": "Near duplicates keep a relevant passage out of the top k.",
    "unjudged_ambiguity": "The top k holds a passage that nobody judged.",
}
QUESTIONS = {
    "source_shown": "Is a source shown?",
    "source_supports_claim": "Does each source support its claim?",
    "answer_claims_covered": "Are all the answer’s claims covered?",
    "source_fit": "Is each source fit to cite?",
}
WORDS = QUESTIONS | {
    "packed": "Packed",
    "over_budget": "Does not fit",
    "after_stop": "After the stop",
    "no_new_claim": "Adds no claim",
    "not_in_context": "Not in the logged context",
    "redundant": "Redundant",
    "coverage": "Covered",
    "lost_by_rule": "Lost by the rule",
    "cannot_fit": "Cannot fit",
    "absent_from_pool": "Absent from the pool",
}
UNKNOWN_STAGES = ("packing_unknown", "use_unknown", "citation_unknown")
COUNTED_IN_CONTEXTS = ("PackedGain", "Cost", "Origins", "RedundantPairs", "CorroboratingPairs")


def words(name: str) -> str:
    return WORDS.get(name) or name.replace("_", " ").capitalize()


def digits(measure: Row) -> int:
    return 0 if measure.summary == "sum" else 2 if measure.measure in COUNTED_IN_CONTEXTS else 4


def number(value: float, measure: Row | None = None, sign: str = "") -> str:
    places = 0 if abs(value) >= 1000 else digits(measure) if measure else 4
    # A difference too small for the decimals must not read as none.
    hidden = abs(value) > 1e-9 and not round(value, places)
    shape = ".1g" if hidden else f"z,.{places}f"
    return format(value, (sign if value else "") + shape).replace("-", "−")


def signed(value: float, measure: Row | None = None) -> str:
    return number(value, measure, "+")


def p_value(value: float | None) -> str:
    return "not available" if value is None else "< 0.0001" if value < 1e-4 else f"{value:.4f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def series(items: Iterable[str], link: str = "and") -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} {link} {last}" if first else last


def verdict(study: Study) -> str:
    total, invalid = len(study.comparisons), len(study.invalid)
    if not total:
        return f"{counted(len(study.arms), 'arm')}, with no comparison declared"
    state = "invalid" if invalid else "valid"
    if total == 1:
        return f"The comparison is {state}"
    if invalid in (0, total):
        return f"{'Both' if total == 2 else f'All {total}'} comparisons are {state}"
    return f"{invalid} of {total} comparisons {'is' if invalid == 1 else 'are'} invalid"


def finding(study: Study, comparison: Row) -> str:
    """What a comparison found, in one sentence that keeps any trade-off."""
    findings = study.findings[comparison.comparison_id]
    if not findings:
        return str(comparison.memo["headline"])
    moved = grouped(findings, "movement")
    ways = [way for way in moved if way in ("rose", "fell")]
    names = {
        way: series((row.measure for row in rows), "and" if way in ways else "or")
        for way, rows in moved.items()
    }
    clauses = [f"{names[way]} {way}" for way in ways]
    if findings[0].is_perfect and findings[0].movement == "rose":
        others = [row.measure for row in moved["rose"][1:]]
        clauses[0] = "The ranking became perfect" + (
            f" and {series(others)} rose" if others else ""
        )
    still = {"level": "no change in the mean of", "unclear": "no clear change in"}
    if all(row.unchanged == row.topics for row in moved["level"]):
        still["level"] = "no change in"
    parts = [f"{still[way]} {names[way]}" for way in names if way in still]
    if clauses:
        parts.insert(0 if findings[0].movement in ways else 1, ", but ".join(clauses))
    sentence = "; ".join(parts) + "."
    return sentence if findings[0].movement in ways else "N" + sentence[1:]


def change(study: Study, comparison: Row) -> str:
    if not comparison.changed:
        return "the arms do not differ"
    if comparison.design == "system" and comparison.valid:
        return "whole systems, not one stage"
    only = "of what was observed, only" if comparison.evidence == "partial" else "only"
    if comparison.changed in (["rule"], ["budget"]) and comparison.valid:
        (factor,) = comparison.changed
        arms = (study.arm[comparison.baseline], study.arm[comparison.treatment])
        before, after = (getattr(arm, factor) for arm in arms)
        if None not in (before, after):
            return f"{only} the {factor} changed, from {before} to {after}"
    changed = f"the {series(comparison.changed)} changed"
    return f"{only} {changed}" if comparison.valid else changed


def violation(row: Row, comparison: Row) -> str:
    where = f"topic {row.topic_id}" + f", candidate {row.candidate_id}" * bool(row.candidate_id)
    values = row.baseline_value, row.treatment_value
    if row.field.startswith("gain as recorded"):
        found = f"{row.field}: {series(value or 'none' for value in values)}"
    else:
        found = ", ".join(
            f"absent in {arm}" if value is None else f"{row.field} {value} in {arm}"
            for arm, value in zip((comparison.baseline, comparison.treatment), values, strict=True)
        )
    return f"Check {row.check_name}, {where}: {found}."


def packing(arm: Row) -> str:
    if arm.rule is None:
        return "no packing"
    return f"{arm.rule}, {budget(arm)}"


def budget(arm: Row) -> str:
    return "no budget" if arm.budget is None else f"budget {arm.budget:,} {arm.unit or ''}".rstrip()


def depth(arm: Row) -> str:
    return "full depth" if arm.depth is None else f"depth {arm.depth:,}"


def changes(study: Study) -> Iterator[tuple[str, str]]:
    """The last change of inputs, and every change of labels: a later run must not bury one."""

    def told(steps: list[Row]) -> str:
        return " ".join(
            f"Changed: {series(step.changed_tables)}."
            + f" The result before that was moved to {step.result}." * bool(step.result)
            for step in steps
        )

    edits = [step for step in study.history if {*step.changed_tables} & {*LABELS}]
    if edits:
        risk = "Later labels can favour the hoped-for result; a named version leaves base as is."
        yield "Labels changed after results were seen", f"{told(edits)} {risk}"
    last = study.history[-1]
    if last.changed_tables and last not in edits:
        yield "Tables changed since the earlier result", told([last])


def warnings(study: Study) -> list[tuple[str, str]]:
    """What a reader must know before any number: a heading and a sentence for each."""
    found = list(changes(study))
    if unscored := [arm.arm_id for arm in study.arms if not arm.scored]:
        cause = "A run that lists a candidate twice in a topic gets no scores. Remove the repeats."
        found.append((f"Not scored: {series(unscored)}", cause))
    if study.unmatched:
        cause = "Check that the run and the judgments spell their ids alike."
        found.append((f"No candidate is judged in {series(study.unmatched)}", cause))
    if missing := [run for run in study.runs if run.missing_from_run]:
        runs = series(f"{run.run_id} lacks {run.missing_from_run:,}" for run in missing)
        found.append(("Topics are missing", f"Of {counted(study.topics, 'topic')}, {runs}."))
    return found


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (words, number, signed, p_value, counted, series)
} | {"whole": "{:,}".format, "plain": "{:g}".format}
