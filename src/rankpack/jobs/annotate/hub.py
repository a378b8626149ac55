"""Models and tokenizers, from a folder or from the Hugging Face hub."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rankpack.engine.runner import first_line
from rankpack.errors import Problem, RankpackError


@contextlib.contextmanager
def using(what: str, extra: str, remedy: str) -> Iterator[None]:
    """Turn telemetry off before an extra's libraries load, and name `what` in their errors."""
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f"Install rankpack with its extra, rankpack[{extra}]."
        raise RankpackError(Problem(what, f"{error.name} is not installed", remedy)) from None
    except Exception as error:  # These libraries' errors share no narrower class.
        raise RankpackError(Problem(what, first_line(error), remedy)) from None


def is_path(name: str) -> bool:
    """What looks like a path never goes to the hub, even if it is mistyped."""
    looks = name.endswith((".json", ".onnx")) or name.startswith((".", "~")) or Path(name).anchor
    return bool(looks) or Path(name).exists()


def locate(name: str, files: list[str]) -> Path:
    """The path that `name` is, or a folder with whichever of these files the hub's model has."""
    if is_path(name):
        return Path(name).expanduser()
    from huggingface_hub import constants, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    # A wait that is set to years, to mean no limit, overflows in the hub's HTTP client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    return Path(snapshot_download(name, allow_patterns=files))


def tokenizer(file: Path, limit: int | None = None) -> Any:
    """One that never pads and cuts only at `limit`, whatever its file says."""
    from tokenizers import Tokenizer

    cut = limit and {"max_length": limit, "strategy": "LongestFirst", "stride": 0}
    settings = json.loads(file.read_bytes()) | {"truncation": cut, "padding": None}
    return Tokenizer.from_str(json.dumps(settings)).compile()
