"""Ways to spoil the worked case. Each adds one arm and one comparison, both named after it."""

from support import WORKED_CASE, read_study

TOPIC = "five-candidates"

# name: (check, candidate, baseline value, treatment value, suite)
VIOLATIONS = {
    "sixth": ("ids", "C6", None, "6", "pool_equality"),
    "swapped": ("ids", "C9", None, "5", "pool_equality"),
    "shallow": ("count", None, "5", "3", "pool_equality"),
    "doubled": ("unique", "C2", None, "2", "uniqueness"),
    "rehashed": ("hash", "C1", "ab861dc170dc2e43", "another", "unchanged_content"),
    "rewritten": ("hash", "C3", "md5 4483b8b8", "md5 623dd9c8", "unchanged_content"),
    "edited": ("gain", "C4", "0", "2", "unchanged_labels"),
    "relabelled": ("gain", "C3", "0", "1", "unchanged_labels"),
    "reclaimed": ("claims", "C4", None, "supports", "unchanged_labels"),
    "repriced": ("cost", "C1", "80", "30", "one_change"),
    "regrouped": ("cluster", "C4", "o2", "o4", "one_change"),
    "rule-and-budget": ("budget", None, "180", "150", "one_change"),
    "order-and-rule": ("order", "C4", "4", "2", "one_change"),
    "rule-in-a-reranking": ("rule", None, "greedy", "prefix", "one_change"),
}


def tampered(*names):
    tables = read_study(WORKED_CASE)
    reranked = [row for row in tables["runs"] if row["run_id"] == "reranked"]
    for name in names:
        rows = {row["candidate_id"]: row | {"run_id": name} for row in reranked}
        arm = {"arm_id": name, "run_id": name, "rule": "greedy", "budget": 180}
        comparison = {"comparison_id": name, "baseline": "baseline", "treatment": name}
        match name:
            case "sixth":
                rows["C6"] = rows["C3"] | {"candidate_id": "C6", "rank": 6}
                tables["costs"].append({"candidate_id": "C6", "cost": 10})
            case "swapped":
                rows["C3"]["candidate_id"] = "C9"
                tables["costs"].append({"candidate_id": "C9", "cost": 10})
            case "shallow":
                arm |= {"run_id": "baseline", "depth": 3}
            case "doubled":
                rows["again"] = rows["C2"]
            case "rehashed":
                rows["C1"]["content_hash"] = "another"
            case "rewritten":
                tables["candidates"] = [
                    {"candidate_id": "C3", "text": "Old."},
                    {"version": "recrawl", "candidate_id": "C3", "text": "New."},
                ]
                arm["version"] = "recrawl"
            case "edited":
                rows["C4"]["gain"] = 0
            case "relabelled":
                revision = {"version": "second", "topic_id": TOPIC, "candidate_id": "C3", "gain": 1}
                tables["gains"].append(revision)
                arm["version"] = "second"
            case "reclaimed":
                arm["version"] = "c4-qualifies"
            case "repriced":
                arm["version"] = "short-c1"
            case "regrouped":
                arm["version"] = "c4-independent"
            case "rule-and-budget":
                arm |= {"run_id": "baseline", "rule": "redundancy", "budget": 150}
            case "order-and-rule":
                arm["rule"] = "redundancy"
            case "rule-in-a-reranking":
                arm["rule"] = "prefix"
                comparison["design"] = "reranking"
        tables["runs"] += rows.values()
        tables["arms"].append(arm)
        tables["comparisons"].append(comparison)
    return tables
