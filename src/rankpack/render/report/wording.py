"""Numbers and names in words, the same for the page and the comment. Findings come worded."""

import math
from collections.abc import Callable, Iterable
from types import SimpleNamespace as Row
from typing import Any

from rankpack.render.report.facts import Study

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
FACTORS = {
    "uniqueness": "no run lists a candidate twice in a topic",
    "pool": "which candidates there were to choose from",
    "pool size": "how many there were",
    "content": "the text under each id",
    "labels": "the gains that score the arms",
    "claims": "the claims, and which passages support them",
    "order": "how the pool was ranked",
    "rule": "the packing rule and its settings",
    "budget": "the most that a context may cost",
    "costs": "what each passage costs",
    "clusters": "which passages share an origin",
}
LOSSES = {
    "pool": "The run did not retrieve it, or its depth cut it off.",
    "order": "Below the top k, which holds a passage of lower gain.",
    "cutoff": "Below the top k, through no fault of the order.",
    "budget": "Too little was left when its turn came.",
    "rule": "The packing rule turned it away.",
    "clip": "Its passage was packed, but cut before it.",
}
VERDICTS = {
    "holds": "the mean keeps its sign, and a clear change stays clear",
    "weakens": "a clear change is no longer clear",
    "reverses": "the mean goes the other way",
    "vanishes": "the mean no longer differs",
    "appears": "there was no difference, or no such measure",
    "untouched": "the version changes no score, so it tests nothing",
    "untested": "the comparison could not be made under the version",
}
WORDS = QUESTIONS | {
    "pool": "Not in the pool",
    "order": "Lost by the order",
    "cutoff": "Below the cutoff",
    "budget": "Did not fit the budget",
    "rule": "Refused by the rule",
    "clip": "Clipped out",
    "level": "No topic changed",
    "unclear": "No clear change",
    "oracle": "Oracle: reads the labels",
    "below_score": "Score too low",
    "over_count": "Past the most passages",
    "packed": "Packed",
    "over_budget": "Does not fit",
    "after_stop": "After the first that did not fit",
    "no_new_claim": "Adds no claim",
    "not_in_context": "Not in the logged context",
    "redundant": "Redundant",
    "coverage": "Covered",
    "lost_by_rule": "Lost by the rule",
    "cannot_fit": "Cannot fit",
    "absent_from_pool": "Absent from the pool",
}
SETTINGS = (
    "max_passages",
    "min_score",
    "max_similarity",
    "mmr_lambda",
    "score_scale",
    "select_version",
)
MOST_NAMED = 12
UNKNOWN_STAGES = ("packing_unknown", "use_unknown", "citation_unknown")
COUNTED_IN_CONTEXTS = ("PackedGain", "Cost", "Origins", "RedundantPairs", "CorroboratingPairs")


def words(name: str) -> str:
    return WORDS.get(name) or name.replace("_", " ").capitalize()


def digits(measure: Row) -> int:
    return 0 if measure.summary == "sum" else 2 if measure.measure in COUNTED_IN_CONTEXTS else 4


def number(value: float, measure: Row | None = None, sign: str = "") -> str:
    places = 0 if abs(value) >= 1000 else digits(measure) if measure else 4
    # A difference too small for the decimals must not read as none.
    if 1e-9 < abs(value) < 10**-places:
        places = 1 - math.floor(math.log10(abs(value)))
    return format(value, f"{sign if value else ''}z,.{places}f").replace("-", "−")


def signed(value: float, measure: Row | None = None) -> str:
    return number(value, measure, "+")


def p_value(value: float | None) -> str:
    return "not available" if value is None else "< 0.0001" if value < 1e-4 else f"{value:.4f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def series(items: Iterable[str], link: str = "and") -> str:
    *first, last = list(items) or ["nothing"]
    if len(first) >= MOST_NAMED:
        first, last = first[: MOST_NAMED - 1], f"{len(first) - MOST_NAMED + 2:,} more"
    return f"{', '.join(first)} {link} {last}" if first else last


def interval(row: Row, measure: Row | None = None) -> str:
    if row.ci_low is None:
        return "–"
    return f"{signed(row.ci_low, measure)} to {signed(row.ci_high, measure)}"


def validity(study: Study) -> str:
    total, invalid = study.count.comparisons, study.count.invalid
    if not total:
        return "No comparison is declared"
    state = "invalid" if invalid else "valid"
    if total == 1:
        return f"The comparison is {state}"
    if invalid in (0, total):
        return f"{'Both' if total == 2 else f'All {total:,}'} comparisons are {state}"
    return f"{invalid:,} of {total:,} comparisons {'is' if invalid == 1 else 'are'} invalid"


def provenance(card: Row) -> str:
    """Who made the labels and what they cannot show, as far as their card says."""
    told = (each for each in (card.assessor_rule, card.limitations) if each != "unknown")
    return " ".join(each.rstrip(". ") + "." for each in told)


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


def stages(study: Study) -> list[tuple[str, str]]:
    """What can lose evidence, then how far it can be seen to get."""
    return [*LOSSES.items(), *((stage.stage, stage.reading) for stage in study.stages)]


def standing(row: Row) -> str:
    """A leaderboard row against the best arm."""
    told = {True: "no clear difference", False: "a clear difference", None: "not tested"}
    if row.beats_best:
        return "clearly better, by the audit"
    if row.place == 1:
        return "lowest" if row.better < 0 else "highest"
    return told[row.tied_with_best]


def slice_name(row: Row) -> str:
    return str(row.slice) if row.dimension == "slice" else f"{row.dimension}: {row.slice}"


def limit(gate: Row) -> str:
    return "not_worse" if gate.criterion == "not_worse" else f"{gate.criterion} {gate.threshold:g}"


def packing(arm: Row) -> str:
    if arm.rule is None:
        return "no packing"
    given = {name: getattr(arm, name) for name in SETTINGS}
    settings = (f"{name} {value}" for name, value in given.items() if value is not None)
    rule = arm.rule + " (reads the labels)" * arm.reads_labels
    return ", ".join([rule, *settings, budget(arm)])


def ceiling(split: Row) -> str:
    return f"{number(split.best_low)} to {number(split.best_high)}"


def budget(arm: Row) -> str:
    return "no budget" if arm.budget is None else f"budget {arm.budget:,} {arm.unit or ''}".rstrip()


def depth(arm: Row) -> str:
    cut = "full depth" if arm.depth is None else f"depth {arm.depth:,}"
    return f"{cut} of {arm.first_stage}" if arm.first_stage else cut


def warnings(study: Study) -> list[tuple[str, str]]:
    """What a reader must know before any number: a heading and a sentence for each."""
    found = [(notice.heading, notice.sentence) for notice in study.notices]
    if unscored := [arm.arm_id for arm in study.unscored]:
        cause = "A run that lists a candidate twice in a topic gets no scores. Remove the repeats."
        found.append((f"Not scored: {series(unscored)}", cause))
    if study.unmatched:
        cause = "Check that the run and the judgments spell their ids alike."
        found.append((f"No candidate is judged in {series(study.unmatched)}", cause))
    if misspelt := [row.sentence for row in study.unmatched_rows if row.near_misses]:
        found.append(("Ids are spelt in two ways", " ".join(misspelt)))
    if missing := [run for run in study.all_runs if run.missing_from_run]:
        runs = series(f"{run.run_id} lacks {run.missing_from_run:,}" for run in missing)
        found.append(("Topics are missing", f"Of {counted(study.count.topics, 'topic')}, {runs}."))
    return found


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (words, number, signed, p_value, interval, counted, series, slice_name)
} | {"whole": "{:,}".format, "plain": "{:g}".format}
