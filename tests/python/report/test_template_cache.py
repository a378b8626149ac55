"""A template is the same from the cache, from a spoilt cache, and where there can be none."""

import pytest

from rankpack.render import report


def exported(monkeypatch, cache):
    monkeypatch.setenv("RANKPACK_CACHE", str(cache))
    return sorted(vars(report.environment(autoescape=True).get_template("parts.html").module))


def test_it_is_compiled_once(tmp_path, monkeypatch):
    first = exported(monkeypatch, tmp_path / "cache")
    monkeypatch.setattr(report.jinja2.Environment, "compile", lambda *_: pytest.fail("compiled"))
    assert exported(monkeypatch, tmp_path / "cache") == first


def test_a_cache_that_fails_changes_nothing(tmp_path, monkeypatch):
    first = exported(monkeypatch, tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:20])
    assert exported(monkeypatch, tmp_path) == first
    assert exported(monkeypatch, file / "no folder") == first
