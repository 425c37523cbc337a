"""The same work on several CPU runtimes: python -m eval.bots.runtimes [--peers NAME...]

After a cached prefix, each reads a question and writes 16 tokens on each of 8 lines, in one batch.
Each gets a thread for every core. Hold a larger machine to four cores or fewer (taskset -c 0-3):
on more, the embedded runtime picks its own number.

Two peers are left out unless they are installed:

    pip install ctranslate2
    CMAKE_ARGS="-DGGML_NATIVE=ON -DLLAVA_BUILD=OFF" pip install gguf llama-cpp-python \\
        --no-binary llama-cpp-python

llama.cpp has to be compiled for the processor, as here. A build without AVX2 is no fair peer.
"""

import argparse
import copy
import functools
import importlib.util
import os
import tempfile
import time
import warnings

import numpy as np

from bluffbot._models import hub
from bluffbot._models.embedded.model import Prompt, load_model
from eval.baseline import QUESTIONS, prompt_for

MODEL = "HuggingFaceTB/SmolLM2-360M"
LINES, TOKENS = 8, 16
THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
PREFIX, _, ENDING = prompt_for(QUESTIONS[0]).rpartition("\n\n")
PREFIX += "\n\n"
# Two roundings to 8 bits part ways on near ties. A wrongly converted model agrees on few tokens.
LEAST_AGREEMENT = 0.8


class Babbler:
    """Writes on past a line's end, so that every runtime does as many steps."""

    prompt = Prompt((PREFIX,), ENDING)

    def __init__(self, penalties, rank):
        self._penalties, self._rank = penalties, rank
        self.written = ()

    def pick(self, row, *, is_first):
        """The likeliest word, but each line opens with another."""
        scores = row + self._penalties
        return int(scores.argpartition(-self._rank)[-self._rank] if is_first else scores.argmax())

    def choose(self, lines):
        ((line, row),) = lines
        self.written = line.tokens
        return [(line, self.pick(row, is_first=not line.tokens))]


class Work:
    def __init__(self):
        self.source, self._model = hub.download(MODEL), load_model(MODEL)
        vocabulary = self._model.vocabulary
        self.prefix = vocabulary.opening + vocabulary.encode(PREFIX)
        self.ending = vocabulary.encode(ENDING)
        penalties = np.where(vocabulary.matching(r" \w+"), 0, -np.inf).astype(np.float32)
        self.guides = [Babbler(penalties, rank + 1) for rank in range(LINES)]

    def on_onnx_runtime(self):
        self._model.write(self.guides, TOKENS)


def on_torch(work):
    import torch
    from transformers import AutoModelForCausalLM

    torch.set_num_threads(THREADS)
    whole = AutoModelForCausalLM.from_pretrained(work.source, dtype=torch.float32).eval()
    with warnings.catch_warnings(action="ignore"):
        rounded = torch.ao.quantization.quantize_dynamic(whole, {torch.nn.Linear}, torch.qint8)

    @torch.no_grad()
    def write(model, cached):
        cache = copy.deepcopy(cached)
        logits = model(torch.tensor([work.ending]), past_key_values=cache, logits_to_keep=1).logits
        cache.batch_repeat_interleave(LINES)
        tokens = logits[0, -1].topk(LINES).indices[:, None]
        for _ in range(TOKENS):
            tokens = model(tokens, past_key_values=cache).logits.argmax(-1)

    for name, model in (("torch int8", rounded), ("torch fp32", whole)):
        with torch.no_grad():
            cached = model(torch.tensor([work.prefix]), logits_to_keep=1).past_key_values
        yield name, functools.partial(write, model, cached)


def on_ctranslate2(work):
    import ctranslate2
    from transformers import AutoTokenizer

    with tempfile.TemporaryDirectory() as folder:
        converter = ctranslate2.converters.TransformersConverter(str(work.source))
        converter.convert(folder, quantization="int8", force=True)
        generator = ctranslate2.Generator(folder, compute_type="int8", intra_threads=THREADS)
    pieces_of = AutoTokenizer.from_pretrained(work.source).convert_ids_to_tokens
    write = functools.partial(
        generator.generate_batch,
        [pieces_of(work.ending)] * LINES,
        static_prompt=pieces_of(work.prefix),
        include_prompt_in_result=False,
        min_length=TOKENS,
        max_length=TOKENS,
        sampling_topk=50,
    )
    yield "CTranslate2 int8", write


def on_llama_cpp(work):
    """Fed the tokens that ONNX Runtime wrote, so that its picks can be held against them."""
    from eval.bots import llama_peer

    def write(context):
        rows, agreed = [context.read(work.ending, len(work.prefix))] * LINES, 0
        for step in range(TOKENS):
            tokens = [guide.written[step] for guide in work.guides]
            for guide, row, token in zip(work.guides, rows, tokens, strict=True):
                agreed += guide.pick(row, is_first=not step) == token
            rows = context.step(tokens, len(work.prefix) + len(work.ending) + step)
        return agreed

    model = llama_peer.load(MODEL)
    # Which is faster depends on the processor.
    for name, flash in (("llama.cpp Q8_0", False), ("llama.cpp Q8_0, flash attention", True)):
        context = llama_peer.Context(model, lines=LINES, threads=THREADS, flash_attention=flash)
        context.read(work.prefix, 0)
        agreed = write(context)
        print(f"{name} picks the same token as ONNX Runtime {agreed} times in {LINES * TOKENS}.")
        if agreed < LEAST_AGREEMENT * LINES * TOKENS:
            raise SystemExit("So they do not run the same model.")
        yield name, functools.partial(write, context)


# By the name of the module that each needs.
PEERS = {"llama_cpp": on_llama_cpp, "torch": on_torch, "ctranslate2": on_ctranslate2}


def seconds_of(write):
    start = time.perf_counter()
    write()
    return time.perf_counter() - start


def main():
    installed = [name for name in PEERS if importlib.util.find_spec(name)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--peers", nargs="*", choices=installed, default=installed)
    parser.add_argument("--turns", type=int, default=3, help="how often each runtime is timed")
    arguments = parser.parse_args()
    work = Work()
    print(f"{MODEL}, {len(work.prefix)} + {len(work.ending)} tokens of prompt, {THREADS} threads")
    work.on_onnx_runtime()
    runtimes = {"ONNX Runtime int8": work.on_onnx_runtime}
    for name in arguments.peers:
        runtimes.update(PEERS[name](work))
    # The first turn fills the caches.
    _, *turns = ([*map(seconds_of, runtimes.values())] for _ in range(1 + arguments.turns))
    ours = np.median(turns, axis=0)[0]
    for name, times in zip(runtimes, np.transpose(turns), strict=True):
        print(
            f"{name}: {np.median(times):.2f} s ({times.min():.2f} to {times.max():.2f}), "
            f"{np.median(times) / ours:.2f} times ONNX Runtime's time"
        )


if __name__ == "__main__":
    main()
