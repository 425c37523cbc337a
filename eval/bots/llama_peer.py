"""A SmolLM2 model in llama.cpp, in Q8_0, for eval.bots.runtimes."""

import logging
import tempfile
from pathlib import Path

import llama_cpp
import numpy as np

from bluffbot._models.embedded.shape import MAX_TOKENS
from tests.support.llama_server import convert


def load(model):
    logging.getLogger("llama-cpp-python").setLevel(logging.ERROR)
    llama_cpp.llama_backend_init()
    # Windows cannot delete a file that is mapped.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = convert(model, Path(folder) / "model.gguf")
        defaults = llama_cpp.llama_model_default_params()
        return llama_cpp.llama_model_load_from_file(bytes(path), defaults)


class Context:
    """Several lines in one cache, which holds one copy of the start that they share.

    The cache keeps its default of 16 bits: it is no faster in 32, and slower in 8.
    """

    def __init__(self, model, *, lines, threads, flash_attention):
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx, settings.n_seq_max, settings.kv_unified = MAX_TOKENS, lines, True
        settings.n_threads = settings.n_threads_batch = threads
        settings.flash_attn_type = int(flash_attention)
        self._context = llama_cpp.llama_init_from_model(model, settings)
        self._memory = llama_cpp.llama_get_memory(self._context)
        self._batch = llama_cpp.llama_batch_init(MAX_TOKENS, 0, 1)
        self._columns = llama_cpp.llama_vocab_n_tokens(llama_cpp.llama_model_get_vocab(model))
        self._lines = lines

    def read(self, tokens, start):
        """Forgets all from position `start`, adds the tokens to every line, and gives logits."""
        for line in range(self._lines):
            llama_cpp.llama_memory_seq_rm(self._memory, line, 0 if line else start, -1)
        (logits,) = self._decode([(token, start + n, 0) for n, token in enumerate(tokens)], 1)
        for line in range(1, self._lines):
            llama_cpp.llama_memory_seq_cp(self._memory, 0, line, -1, -1)
        return logits

    def step(self, tokens, position):
        """Adds a token to each line, and gives each line's logits."""
        rows = [(token, position, line) for line, token in enumerate(tokens)]
        return self._decode(rows, len(rows))

    def _decode(self, rows, wanted):
        batch = self._batch
        batch.n_tokens = len(rows)
        for n, (token, position, line) in enumerate(rows):
            batch.token[n], batch.pos[n] = token, position
            batch.n_seq_id[n], batch.seq_id[n][0] = 1, line
            batch.logits[n] = n >= len(rows) - wanted
        if status := llama_cpp.llama_decode(self._context, batch):
            raise RuntimeError(f"llama_decode failed with status {status}.")
        logits = llama_cpp.llama_get_logits(self._context)
        return np.ctypeslib.as_array(logits, (wanted, self._columns))
