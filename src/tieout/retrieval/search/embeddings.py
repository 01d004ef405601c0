"""Finding a table or a report by what a question means, with the extra `embeddings`."""

import base64
import hashlib
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tieout.errors import SetupError, missing_extra
from tieout.language.scripts import HAN
from tieout.retrieval.background import in_background
from tieout.retrieval.search.bm25 import Scores
from tieout.store.tables.snapshots import Snapshots

if TYPE_CHECKING:
    from tieout.retrieval.search.encoder import Encoder

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EXTRA = ("huggingface_hub", "safetensors", "threadpoolctl", "tokenizers")
MAX_WAIT_S = 30

log = logging.getLogger(__name__)


class VectorIndex(NamedTuple):
    encoder: "Encoder"
    vectors: Scores


class Embeddings:
    """Documents as vectors. A download or a large schema can take minutes, so they are made in the background."""

    def __init__(
        self,
        documents: Sequence[str],
        setting: str | None,
        folder: Path,
        snapshots: Snapshots | None = None,
        version: str = "",
    ) -> None:
        """With `snapshots`, the vectors are kept for that version of the documents."""
        self._documents, self._setting, self._folder = documents, setting, folder
        self._snapshots, self._version = snapshots, version
        self._chinese = sum(bool(HAN.search(document)) for document in documents) * 4 > len(documents)
        self._indexes: dict[str, tuple[Future[VectorIndex | None], float]] = {}
        self._lock = threading.Lock()

    def start(self, text: str) -> tuple[Future[VectorIndex | None], float]:
        """The index that suits the text, and the time after which questions stop waiting for it."""
        model = self._setting or (MULTILINGUAL_MODEL if self._chinese or HAN.search(text) else ENGLISH_MODEL)
        with self._lock:
            if model not in self._indexes:
                self._indexes[model] = in_background(lambda: self._build(model)), time.monotonic() + MAX_WAIT_S
            return self._indexes[model]

    def similarity(self, text: str) -> Scores | None:
        """How alike the text and each document are, if the model is ready."""
        pending, deadline = self.start(text)
        try:
            index = pending.result(max(deadline - time.monotonic(), 0))
        except TimeoutError:
            return None
        return np.asarray(index.vectors @ index.encoder.encode([text])[0]) if index else None

    def _build(self, model: str) -> VectorIndex | None:
        encoder = self._encoder(model)
        return VectorIndex(encoder, self._embed(encoder)) if encoder else None

    def _encoder(self, model: str) -> "Encoder | None":
        if model == "off":
            return None
        if self._setting is None:
            return _default(model)
        local = self._folder / Path(model).expanduser()
        return _load(str(local.absolute()) if local.is_dir() else model)

    def _embed(self, encoder: "Encoder") -> Scores:
        if self._snapshots is None:
            return encoder.encode(self._documents)
        name = f"vectors:{hashlib.sha256(encoder.identity.encode()).hexdigest()}"
        if snapshot := self._snapshots.get(name, self._version):
            packed = base64.b64decode(snapshot.content)
        else:
            packed = encoder.encode(self._documents).astype("<f2").tobytes()
            self._snapshots.put(name, self._version, base64.b64encode(packed).decode())
        return np.frombuffer(packed, dtype="<f2").reshape(len(self._documents), -1).astype(np.float32)


@cache
def _load(model: str) -> "Encoder":
    if not all(map(find_spec, EXTRA)):
        raise missing_extra("embeddings", "TIEOUT_EMBEDDINGS")
    from tieout.retrieval.search.encoder import Encoder

    return Encoder(model)


@cache
def _default(model: str) -> "Encoder | None":
    """The user did not ask for this model, so failing to load it is not an error."""
    try:
        return _load(model)
    except SetupError as error:
        if error.code != "missing_extra":
            log.warning("%s Tables are found by their words alone. %s", error.message, error.hint)
        return None
