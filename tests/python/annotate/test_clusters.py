import itertools
import random

import pytest
from support import cli

from rankpack.api.session import start
from rankpack.jobs.annotate import annotate, clusters, shingles
from rankpack.jobs.annotate import texts as batching


def words(start, stop):
    return " ".join(f"w{no}" for no in range(start, stop))


@pytest.fixture
def cluster(make_study, read_column):
    """The groups of ids that annotate finds among these texts."""

    def find(texts, *options):
        study = make_study(texts)
        assert cli("annotate", study, "--only", "clusters", *options).status == 0
        found = read_column(study / "clusters" / "annotated.csv", "origin_cluster")
        return {frozenset(id for id in found if found[id] == name) for name in found.values()}

    return find


def test_case_spacing_and_punctuation_do_not_part_duplicates(cluster):
    texts = {
        "a": "Café au lait",
        "b": "  CAFE\u0301, au-lait! ",
        "c": "lait au café",
        "d": "Yes",
        "e": "yes.",
        "f": "???",
        "g": "!!!",
        "h": "水在高山上的沸点比在海边低一些",
        "i": "水在高山上的沸点比在海边低很多",
    }
    assert cluster(texts) == set(map(frozenset, ["ab", "c", "de", "f", "g", "hi"]))


@pytest.mark.parametrize(("similarity", "groups"), [("0.8", ["ab"]), ("0.81", ["a", "b"])])
def test_the_exact_similarity_decides(cluster, similarity, groups):
    texts = {"a": words(0, 10), "b": words(0, 12)}  # 8 of 10 shingles
    assert cluster(texts, "--similarity", similarity) == set(map(frozenset, groups))


@pytest.mark.parametrize("size", [1, 3])
def test_clusters_agree_with_all_pairs(cluster, size, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_BYTES", 9000)
    monkeypatch.setattr(shingles, "CACHED", 500)
    monkeypatch.setattr(shingles, "AT_ONCE", 500)
    chance = random.Random(size)
    texts = {}
    for family in range(40):
        original = [f"w{chance.randrange(2000)}" for _ in range(chance.randint(5, 50))]
        for copy in range(4):
            rate = chance.choice([0, 0.03, 0.1, 0.3])
            edited = [
                f"x{chance.getrandbits(30)}" if chance.random() < rate else w for w in original
            ]
            texts[f"{family}-{copy}"] = edited
    sets = {
        id: {tuple(text[at : at + size]) for at in range(len(text) - size + 1)}
        for id, text in texts.items()
    }
    group = {id: frozenset([id]) for id in texts}
    for one, two in itertools.combinations(texts, 2):
        if len(sets[one] & sets[two]) / len(sets[one] | sets[two]) >= 0.7:
            joined = group[one] | group[two]
            group.update(dict.fromkeys(joined, joined))
    assert 40 < len(set(group.values())) < len(texts)
    given = {id: " ".join(text) for id, text in texts.items()}
    assert cluster(given, "--similarity", 0.7, "--shingle", size) == set(group.values())


def test_copies_and_boilerplate_make_no_all_pairs_step(make_study, read_column):
    count = 2000
    texts = {f"copy{no}": "the very same words" for no in range(count)}
    for no in range(count):
        texts[f"page{no}"] = f"{words(0, 30)} {words(100 + 20 * no, 120 + 20 * no)}"
    texts |= {f"edit{no}": texts[f"page{no}"] + " more" for no in range(0, count, 100)}
    study = make_study(texts)
    with start(None, None, print, lambda _: None) as engine:
        annotate(engine, study, only=["clusters"])
        [(pairs,)] = engine.query("select count(*) from pairs").rows
    assert pairs < count * clusters.BANDS
    found = read_column(study / "clusters" / "annotated.csv", "origin_cluster")
    assert len(set(found.values())) == count + 1
    assert all(found[f"edit{no}"] == found[f"page{no}"] for no in range(0, count, 100))


def test_the_file_depends_on_neither_row_order_nor_threads(make_study):
    texts = {f"p{no}": words(no * 7 % 90, no * 7 % 90 + 12 + no % 5) for no in range(30)}
    written = []
    for threads, rows in [(1, texts), (2, dict(reversed(texts.items())))]:
        study = make_study(rows, f"study{threads}")
        assert cli("annotate", study, "--only", "clusters", "--threads", threads).status == 0
        written.append((study / "clusters" / "annotated.csv").read_text())
    assert written[0] == written[1]
    assert written[0].count("inferred: Jaccard 0.5 on 3-word shingles") == 30


def test_the_text_of_a_version_never_joins_two_base_clusters(make_study):
    rows = [("", "a", words(0, 30)), ("", "b", words(12, 42)), ("v", "c", words(5, 35))]
    columns = ("version", "candidate_id", "text")
    study = make_study({"a": ""}, candidates=[dict(zip(columns, r, strict=True)) for r in rows])
    assert cli("annotate", study, "--only", "clusters").status == 0
    lines = (study / "clusters" / "annotated.csv").read_text().splitlines()[1:]
    (_, _, _, a, _), (_, _, _, b, _), (version, _, _, c, _) = (line.split(",") for line in lines)
    assert (version, c) == ("v", a)
    assert a != b
