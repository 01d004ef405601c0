"""A sentence model of the BERT family, run in NumPy. The light libraries for this read only ONNX exports."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np
from httpx2 import HTTPError
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
from tokenizers import Tokenizer, Truncation

from tieout.errors import SetupError

Array = NDArray[np.float32]

FILES = ("config.json", "tokenizer.json", "model.safetensors")
MAX_TOKENS = 64
BATCH = 16
WORDS = "embeddings.word_embeddings.weight"


class Encoder:
    def __init__(self, model: str) -> None:
        """`model` is a folder's absolute path, or a name on the model hub."""
        try:
            config, vocabulary, weights = (_fetch(model, name) for name in FILES)
            self._config = json.loads(config.read_bytes())
            if (self._config["model_type"], self._config["hidden_act"]) != ("bert", "gelu"):
                raise ValueError("it is not a BERT model")
            self._tokenizer = Tokenizer.from_file(vocabulary).compile()
            file: Any = safe_open(weights, "numpy")
            self._words = file.get_slice(WORDS)  # most of the file, so it stays on disk
            self._weights = {name: file.get_tensor(name) for name in set(file.keys()) - {WORDS}}
        except (OSError, HTTPError, ValueError, KeyError, SafetensorError) as error:
            message = f"The embedding model {model} cannot be loaded: {shorten(str(error), 200)}"
            hint = f"Set TIEOUT_EMBEDDINGS to a model hub name, to a folder with {', '.join(FILES)}, or to off."
            raise SetupError("bad_setting", message, hint) from None
        threadpool_limits(1, "blas")  # texts are short, and on a busy machine the threads only wait for each other
        self.identity = f"{weights.resolve()}@{weights.stat().st_mtime_ns}"

    def encode(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text: the mean of its tokens'. Texts of one length go together, so none is padded."""
        tokens = [self._tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS)).ids for text in texts]
        by_length = defaultdict(list)
        for at, ids in enumerate(tokens):
            by_length[len(ids)].append(at)
        vectors = np.zeros((len(texts), self._config["hidden_size"]), dtype=np.float32)
        for alike in by_length.values():
            for start in range(0, len(alike), BATCH):
                batch = alike[start : start + BATCH]
                vectors[batch] = self._run([tokens[at] for at in batch]).mean(axis=1)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _run(self, batch: Sequence[Sequence[int]]) -> Array:
        x = np.array([[self._words[token : token + 1][0] for token in ids] for ids in batch], dtype=np.float32)
        x += self._weights["embeddings.position_embeddings.weight"][: x.shape[1]]
        x = self._norm(x + self._weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._linear(self._attend(x, layer), f"{layer}.attention.output.dense")
            x = self._norm(x + attended, f"{layer}.attention.output")
            inner = _gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._linear(inner, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def _attend(self, x: Array, layer: str) -> Array:
        by_head = (*x.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(x, f"{layer}.attention.self.{part}").reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(shares @ value / shares.sum(axis=-1, keepdims=True)).swapaxes(1, 2).reshape(x.shape)

    def _linear(self, x: Array, name: str) -> Array:
        rows = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return np.asarray(rows).reshape(*x.shape[:-1], -1)

    def _norm(self, x: Array, name: str) -> Array:
        x = x - x.mean(axis=-1, keepdims=True)
        x /= np.sqrt((x * x).mean(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        return np.asarray(x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"])


def _gelu(x: Array) -> Array:
    """The approximation in Hendrycks and Gimpel's paper, since NumPy has no `erf`."""
    return np.asarray(0.5 * x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x))))


def _fetch(model: str, name: str) -> Path:
    if Path(model).is_absolute():
        return Path(model, name)
    cached = try_to_load_from_cache(model, name)  # a download would first ask the hub for a newer one
    return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
