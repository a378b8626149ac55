"""Prove that only one thing changed, then score rankings and packed contexts."""

from rankpack.api.annotating import annotate
from rankpack.api.comparing import compare
from rankpack.api.importing import import_study
from rankpack.api.scoring import Scorer, evaluate
from rankpack.api.studies import run, sweep
from rankpack.errors import RankpackError, RankpackNotice
from rankpack.render.table import Table
from rankpack.results import Results, Scores

__version__ = "0.5.0"
__all__ = [
    "RankpackError",
    "RankpackNotice",
    "Results",
    "Scorer",
    "Scores",
    "Table",
    "annotate",
    "compare",
    "evaluate",
    "import_study",
    "run",
    "sweep",
]
