import json
import math
import os
import random
import sys
from collections import Counter
from pathlib import Path

import duckdb
import numpy as np
import pytest
from support import cli, shared

from rankpack.jobs.annotate import hub
from rankpack.jobs.annotate import texts as batching

MODEL = "Xenova/all-MiniLM-L6-v2"


def vectors(file):
    """By candidate, each of length 1."""
    rows = duckdb.connect().execute(
        "select candidate_id, embedding from read_parquet(?)", [str(file)]
    )
    return {id: np.array(vector) / np.linalg.norm(vector) for id, vector in rows.fetchall()}


@pytest.fixture
def embed(make_study):
    def run(texts, *options, name="study"):
        study = make_study(texts, name)
        done = cli("annotate", study, "--only", "embeddings", *options)
        assert (done.status, done.err) == (0, "")
        return vectors(study / "embeddings" / "annotated.parquet")

    return run


@pytest.fixture(scope="module")
def downloaded():
    pytest.importorskip("tokenizers")
    return hub.locate(MODEL, ["tokenizer*.json", "onnx/model.onnx"])


@pytest.fixture
def model_folder(downloaded, tmp_path):
    """The model as a folder, with these settings files."""

    def make(settings):
        folder = tmp_path / "model"
        (folder / "1_Pooling").mkdir(parents=True)
        for name in ("tokenizer.json", "onnx/model.onnx"):
            (folder / Path(name).name).symlink_to(downloaded / name)
        for name, content in settings.items():
            (folder / name).write_text(json.dumps(content))
        return folder

    return make


def test_lexical_cosines_are_near_those_of_exact_tf_idf(embed, monkeypatch):
    chance = random.Random(0)
    words = {
        f"p{no}": [f"w{no % 4}x{int(chance.random() ** 2 * 60)}" for _ in range(40)] + ["the"] * 3
        for no in range(40)
    }
    holders = Counter(word for text in words.values() for word in set(text))
    exact = np.array(
        [
            [
                word in text and (1 + math.log(text.count(word))) * (1 + math.log(41 / (1 + held)))
                for word, held in holders.items()
            ]
            for text in words.values()
        ]
    )
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    texts = {id: " ".join(text) for id, text in words.items()}
    found = embed(texts)
    ours = np.array([found[id] for id in texts])
    errors = ours @ ours.T - exact @ exact.T
    assert abs(errors).mean() < 0.04 and abs(errors).max() < 0.25

    monkeypatch.setattr(batching, "BATCH_BYTES", 5000)
    again = embed(dict(reversed(texts.items())), name="reversed")
    assert all((again[id] == found[id]).all() for id in texts)


def test_no_lexical_vector_is_all_zeros(embed):
    # One pair of words in 768 shares a place with opposite signs.
    texts = {f"p{no}": f"a{no} b{no}" for no in range(4000)} | {"marks": "?!", "space": " "}
    found = embed(texts)
    assert found.keys() == texts.keys()
    assert np.isfinite(list(found.values())).all()


def test_the_model_gives_the_vectors_of_sentence_transformers(embed, downloaded, monkeypatch):
    study = shared("studies/argkp")
    texts = duckdb.connect().sql(f"from '{study}/candidates.csv.gz' limit 40").fetchall()
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    ours, theirs = embed(dict(texts), "--embed", MODEL), vectors(study / "embeddings.parquet")
    assert min(ours[id] @ theirs[id] for id, _ in texts) > 0.998  # Theirs are rounded.
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_folder_is_pooled_and_cut_as_its_files_say(embed, model_folder):
    texts = {"a": "red fox", "b": "red fox and a brown hen", "c": "blue whale"}
    folder = model_folder({"sentence_bert_config.json": {"max_seq_length": 4}})
    mean = embed(texts, "--embed", folder)
    assert mean["a"] @ mean["b"] > 0.9999 and mean["a"] @ mean["c"] < 0.6
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    first = embed(texts, "--embed", folder, name="first")
    assert 0.1 < first["a"] @ mean["a"] < 0.9


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"1_Pooling/config.json": {"pooling_mode": "max"}}, "it pools by max"),
        ({"modules.json": [{"type": "models.Dense"}]}, "leaves out its last, dense layer"),
    ],
)
def test_a_model_that_would_be_misread_is_refused(make_study, model_folder, settings, message):
    done = cli("annotate", make_study({"a": "x"}), "--embed", model_folder(settings))
    assert done.status == 2 and message in done.err


def test_a_missing_model_or_extra_is_named(make_study, snapshot, tmp_path, monkeypatch):
    study = make_study({"a": "x"})
    before = snapshot(study)
    assert "it has no ONNX file" in cli("annotate", study, "--embed", tmp_path).err
    assert "it is no folder" in cli("annotate", study, "--embed", "./mistyped").err
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "rankpack[embed]" in cli("annotate", study, "--embed", MODEL).err
    assert snapshot(study) == before


@pytest.mark.parametrize(("held", "version"), [("", "new"), ("theirs", "base")])
def test_no_version_is_left_with_vectors_of_two_kinds(make_study, held, version):
    given = [{"version": held, "candidate_id": "b", "embedding": "[1, 2]"}]
    study = make_study({"a": "x", "b": ""}, embeddings=given)
    done = cli("annotate", study, "--only", "embeddings", "--version", version)
    assert done.status == 2
    assert "it would mix new vectors with older ones" in done.err
