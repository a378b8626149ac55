"""A sentence model's ONNX export, run on the CPU and pooled as its own files say."""

import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankpack.jobs.annotate import hub

GRAPHS = ["onnx/model.onnx", "model.onnx"]
SETTINGS = [
    "1_Pooling/config.json",
    "modules.json",
    "sentence_bert_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
]
REMEDY = (
    "Give a sentence model that has tokenizer.json and onnx/model.onnx,"
    " such as Xenova/all-MiniLM-L6-v2, or its folder."
)
POOLED, BY_TOKEN = "sentence_embedding", ["token_embeddings", "last_hidden_state"]
TOKENS_AT_ONCE = 1024
MOST_TOKENS = 512
"""For a model that has no limit of its own as a sentence model."""


class SentenceModel:
    def __init__(self, name: str, threads: int) -> None:
        self.name = name
        self._using = functools.partial(hub.using, f"model {name}", "embed", REMEDY)
        with self._using():
            import onnxruntime

            onnxruntime.disable_telemetry_events()
            folder = hub.locate(name, [*SETTINGS, *GRAPHS, *(f"{g}_data" for g in GRAPHS)])
            graph = next(filter(Path.exists, (folder / graph for graph in GRAPHS)), None)
            if graph is None:
                raise ValueError("it has no ONNX file" if folder.is_dir() else "it is no folder")
            pooling, modules, sentence, _, tokens = (read(folder / file) for file in SETTINGS)
            self.limit: int = sentence.get("max_seq_length") or min(
                tokens.get("model_max_length", MOST_TOKENS), MOST_TOKENS
            )
            self._tokenizer = hub.tokenizer(folder / "tokenizer.json", self.limit)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads, options.log_severity_level = threads, 4
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            outputs = [output.name for output in self._session.get_outputs()]
            if not (usable := [output for output in (POOLED, *BY_TOKEN) if output in outputs]):
                raise ValueError(f"it gives {outputs[0]}, not embeddings")
            self._output = usable[0]
            self.pooling = "its own" if self._output == POOLED else pooling_mode(pooling, modules)

    def __str__(self) -> str:
        return f"{self.name} ({self.pooling} pooling, of each text's first {self.limit} tokens)"

    def embed(self, passages: list[str]) -> NDArray[np.float32]:
        """Texts of like length run together, so that little of the work is padding."""
        with self._using():
            ids = [encoding.ids for encoding in self._tokenizer.encode_batch(passages)]
            waiting = sorted(range(len(ids)), key=lambda place: len(ids[place]))
            vectors: dict[int, NDArray[np.float32]] = {}
            while waiting:
                size = max(TOKENS_AT_ONCE // len(ids[waiting[-1]]), 1)
                group, waiting[-size:] = waiting[-size:], []
                vectors.update(zip(group, self._run([ids[at] for at in group]), strict=True))
            return np.stack([vectors[place] for place in range(len(ids))])

    def _run(self, ids: list[list[int]]) -> Any:
        lengths = np.array([len(each) for each in ids])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.zeros(mask.shape, np.int64)
        padded[mask] = np.concatenate(ids)
        inputs = {
            "input_ids": padded,
            "attention_mask": mask.astype(np.int64),
            "token_type_ids": np.zeros_like(padded),
        }
        taken = {wanted.name for wanted in self._session.get_inputs()} & inputs.keys()
        [found] = self._session.run([self._output], {name: inputs[name] for name in taken})
        if self.pooling == "mean":
            found = found.mean(axis=1, where=mask[:, :, None])
        elif self.pooling == "cls":
            found = found[:, 0]
        return (found / np.linalg.norm(found, axis=1, keepdims=True)).astype(np.float32)


def read(file: Path) -> Any:
    return json.loads(file.read_bytes()) if file.exists() else {}


def pooling_mode(settings: dict[str, Any], modules: list[dict[str, str]]) -> str:
    """As in sentence-transformers, a model that does not say is averaged."""
    flags = [key for key, on in settings.items() if key.startswith("pooling_mode_") and on]
    named = str(settings.get("pooling_mode") or " and ".join(flags) or "mean")
    mode = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}.get(named, named)
    if mode not in ("mean", "cls"):
        raise ValueError(f"it pools by {mode}, and only mean and cls are supported")
    if any(module["type"].endswith("Dense") for module in modules):
        raise ValueError("its ONNX file leaves out its last, dense layer")
    return mode
