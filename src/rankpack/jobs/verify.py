"""Holds a study and a folder's files against that folder's manifest."""

import contextlib
from pathlib import Path
from typing import Any

from rankpack.api.session import start
from rankpack.errors import Problem, RankpackError
from rankpack.inputs import Loader
from rankpack.jobs.sweep import add_sweeps
from rankpack.output import digests, manifest
from rankpack.validate.files import read_suites


def differences(study: Path, out: Path, **resources: Any) -> list[str]:
    """What does not match, in words. Nothing is computed but digests, and nothing is written."""
    where = str(out / manifest.MANIFEST)
    remedy = "Give as --out a folder that `rankpack run` of this version wrote."
    try:
        record = manifest.read(out)
        if not record or record["format_version"] != manifest.FORMAT_VERSION:
            cause = f"it is absent, or not a manifest of format {manifest.FORMAT_VERSION}"
            raise RankpackError(Problem(where, cause, remedy))
        files = [f"{name} was edited" for name in manifest.edited_files(record, out)]
    except OSError as error:
        raise RankpackError(Problem(str(error.filename), str(error.strerror), remedy)) from None
    if record.get("digests_of") != "inputs":
        cause = "these results are from tables that dbt built, so their inputs are unknown"
        raise RankpackError(Problem(where, cause, remedy))
    files += [f"{name} is missing" for name in manifest.OUTPUTS if not (out / name).is_file()]
    with start(**resources) as engine:
        loader = Loader(engine)
        loader.add_study(study)
        loader.finish()
        if "sweep" in record:
            # A study that no longer allows that sweep differs in its arms.
            with contextlib.suppress(RankpackError):
                add_sweeps(engine, **record["sweep"])
        tables = digests.of_inputs(engine) | digests.of_suites(read_suites(study))
    states = {
        (True, True): "differs",
        (True, False): "is only in the study",
        (False, True): "is not in the study",
    }
    return files + [
        f"table {name} {states[name in tables, name in record['tables']]}"
        for name in manifest.changed_tables(tables, record["tables"])
    ]
