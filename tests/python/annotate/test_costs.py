import json
import os
import sys

import pytest
from steps import built
from support import cli

import rankpack

TEXTS = {"a": "red fox, red hen", "b": "red", "c": "one\u00a0two\u3000three\tfour\nfive  six "}


@pytest.fixture
def tokenizer_file(tmp_path):
    """It splits off punctuation, and would truncate to 3, pad to 8 and add two special tokens."""
    pytest.importorskip("tokenizers")
    path = tmp_path / "tokenizer.json"
    vocab = {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "[PAD]": 3, "red": 4}
    padding = {"strategy": {"Fixed": 8}, "direction": "Right", "pad_to_multiple_of": None}
    settings = {
        "version": "1.0",
        "truncation": {"max_length": 3, "strategy": "LongestFirst", "stride": 0},
        "padding": padding | {"pad_id": 3, "pad_type_id": 0, "pad_token": "[PAD]"},
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordLevel", "vocab": vocab, "unk_token": "[UNK]"},
    }
    path.write_text(json.dumps(settings))
    return path


@pytest.fixture
def hub(monkeypatch, tokenizer_file):
    """Stands in for the hub, which has one model. Lists each request and the telemetry switch."""
    import huggingface_hub

    requests = []

    def download(repo_id, **_):
        requests.append((repo_id, os.environ["HF_HUB_DISABLE_TELEMETRY"]))
        if repo_id != "some/model":
            raise OSError("Repository not found")
        return str(tokenizer_file.parent)

    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "0")
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    return requests


def cost(version, candidate, value, unit):
    return {"version": version, "candidate_id": candidate, "cost": value, "unit": unit}


def test_words_are_counted_between_any_of_unicodes_spaces(make_study, read_column):
    spaces = [chr(code) for code in range(0x3001) if chr(code).isspace()]
    texts = TEXTS | {"d": "x".join(spaces), "e": "don't half-count 3.5"}
    study = make_study(texts)
    assert cli("annotate", study, "--only", "costs").status == 0
    written = study / "costs" / "annotated.csv"
    counts = {"a": 4, "b": 1, "c": 6, "d": len(spaces) - 1, "e": 3}
    assert read_column(written, "cost") == {id: str(count) for id, count in counts.items()}
    assert set(read_column(written, "unit").values()) == {"words"}


def test_tokens_are_not_truncated_padded_or_wrapped(make_study, read_column, tokenizer_file, hub):
    study = make_study(TEXTS)
    assert cli("annotate", study, "--only", "costs", "--tokenizer", tokenizer_file).status == 0
    written = study / "costs" / "annotated.csv"
    assert read_column(written, "cost") == {"a": "5", "b": "1", "c": "6"}
    assert read_column(written, "unit")["a"].startswith("tokenizer.json sha256:")
    assert hub == []


def test_a_name_goes_to_the_hub_with_telemetry_off(make_study, read_column, hub):
    study = make_study(TEXTS)
    assert cli("annotate", study, "--only", "costs", "--tokenizer", "some/model").status == 0
    assert read_column(study / "costs" / "annotated.csv", "unit")["a"] == "some/model"
    assert hub == [("some/model", "1")]


@pytest.mark.parametrize(
    ("name", "asks"), [("no/model", 1), ("tokeniser.json", 0), ("./folder", 0), ("~/x", 0)]
)
def test_a_missing_tokenizer_is_named_and_only_a_name_is_asked_for(
    make_study, snapshot, hub, name, asks
):
    study = make_study(TEXTS)
    before = snapshot(study)
    done = cli("annotate", study, "--tokenizer", name)
    assert (done.status, len(hub)) == (2, asks)
    assert f"tokenizer {name}: " in done.err
    assert snapshot(study) == before


def test_a_missing_extra_is_named(make_study, monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    done = cli("annotate", make_study(TEXTS), "--tokenizer", "some/model")
    assert done.status == 2
    assert "rankpack[tokenizers]" in done.err


def test_each_version_and_topic_is_charged_for_the_text_that_it_sees(make_study):
    words = {("", ""): 1, ("", "u"): 2, ("all", ""): 3, ("one", "t"): 4}
    study = make_study(
        {"a": ""},
        runs=[{"run_id": "r", "topic_id": topic, "candidate_id": "a", "rank": 1} for topic in "tu"],
        gains=[{"topic_id": topic, "candidate_id": "a", "gain": 1} for topic in "tu"],
        candidates=[
            {"version": version, "topic_id": topic, "candidate_id": "a", "text": "w " * count}
            for (version, topic), count in words.items()
        ],
        arms=[
            {"arm_id": name, "run_id": "r", "version": name, "rule": "greedy", "budget": 9}
            for name in ("base", "all", "one")
        ],
    )

    def charged(study):
        [ledger] = built(study, "packing_ledger")
        arms = {row["arm_id"] for row in ledger}
        return {arm: [row["cost"] for row in ledger if row["arm_id"] == arm] for arm in arms}

    assert cli("annotate", study, "--only", "costs").status == 0
    assert charged(study) == {"base": [1, 2], "all": [3, 3], "one": [4, 2]}

    (study / "costs" / "annotated.csv").unlink()
    for version in ("all", "one", "base"):
        assert cli("annotate", study, "--only", "costs", "--version", version).status == 0
    assert charged(study) == {"base": [1, 2], "all": [3, 3], "one": [4, 2]}


def test_base_costs_are_kept_and_a_tokenizer_needs_a_version(make_study, tokenizer_file, tmp_path):
    study = make_study(
        TEXTS,
        costs=[cost("", id, 7, "mine") for id in TEXTS],
        clusters=[{"candidate_id": "a", "origin_cluster": "x"}],
    )
    skipped = cli("annotate", study)
    assert skipped.status == 0
    assert "already has costs" in skipped.err and "already has clusters" in skipped.err
    refused = cli("annotate", study, "--tokenizer", tokenizer_file)
    assert refused.status == 2
    assert "--version" in refused.err
    assert not (study / "costs").exists()

    assert cli("annotate", study, "--tokenizer", tokenizer_file, "--version", "v").status == 0
    assert (study / "costs" / "annotated-v.csv").exists()
    assert not (study / "clusters").exists()
    assert rankpack.run(study, tmp_path / "out", notify=lambda _: None).status == 0


@pytest.mark.parametrize(
    ("texts", "costs", "version"),
    [
        (TEXTS, [cost("short", "b", 1, "mine")], "base"),
        (TEXTS | {"b": ""}, [cost("", id, 7, "mine") for id in TEXTS], "new"),
    ],
)
def test_no_version_is_left_with_two_units(make_study, snapshot, texts, costs, version):
    study = make_study(texts, costs=costs)
    before = snapshot(study)
    done = cli("annotate", study, "--version", version)
    assert done.status == 2
    assert "it would mix words with mine (candidate b)" in done.err
    assert snapshot(study) == before


def test_a_version_that_is_whole_in_another_unit_is_no_obstacle(make_study):
    study = make_study(TEXTS, costs=[cost("theirs", id, 7, "mine") for id in TEXTS])
    assert cli("annotate", study, "--only", "costs").status == 0


def test_a_candidate_without_text_is_named_and_not_given_a_cost(make_study, read_column):
    study = make_study(TEXTS | {"d": ""})
    done = cli("annotate", study, "--only", "costs")
    assert "no text are left out: 1, such as topic_id t, candidate_id d" in done.err
    assert set(read_column(study / "costs" / "annotated.csv", "cost")) == set(TEXTS)


def test_an_arm_may_name_the_version_that_is_about_to_be_written(make_study):
    tables = {
        "arms": [{"arm_id": "a", "run_id": "r", "version": "v", "rule": "greedy", "budget": 9}],
        "costs": [cost("", id, 7, "mine") for id in TEXTS],
    }
    lacking = make_study(TEXTS | {"b": ""}, "lacking", **tables)
    assert "it would mix words with mine" in cli("annotate", lacking, "--version", "v").err
    study = make_study(TEXTS, **tables)
    assert "2 to judge" in cli("annotate", study, "--version", "v").out
