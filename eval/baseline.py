"""The baseline round, our unit of time: python -m eval.baseline"""

import functools
import statistics
import time
from collections.abc import Sequence

from bluffbot._base.question import Question
from bluffbot._bots.local.prompting import writing_prompt
from bluffbot._bots.prompts import PromptBook

BASELINE_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
QUESTIONS = (
    Question("words", "mumpsimus"),
    Question("movies", "The Horn Blows at Midnight", 1945),
    Question("dates", "March 4, 1902"),
)


@functools.cache
def load_baseline():
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model = AutoModelForCausalLM.from_pretrained(BASELINE_MODEL, dtype=torch.float32)
    return AutoTokenizer.from_pretrained(BASELINE_MODEL), model.eval()


def prompt_for(question: Question) -> str:
    """What one bot is shown: its category's examples, its persona's, then the question."""
    book = PromptBook()
    prompt = writing_prompt(book.category(question), question, book.cast([""], seed=0)[0])
    return "".join(prompt.prefix) + prompt.ending


def time_round(tokenizer, model, question: Question) -> float:
    """One batched call that samples four answers, each ending with its line or at 24 tokens."""
    import torch

    inputs = tokenizer(prompt_for(question), return_tensors="pt")
    torch.manual_seed(0)
    start = time.perf_counter()
    model.generate(
        **inputs,
        do_sample=True,
        num_return_sequences=4,
        max_new_tokens=24,
        eos_token_id=[tokenizer.eos_token_id, *tokenizer.encode("\n"), *tokenizer.encode("\n\n")],
        pad_token_id=tokenizer.eos_token_id,
    )
    return time.perf_counter() - start


def baseline_round_seconds(questions: Sequence[Question] = QUESTIONS) -> float:
    """The median time of fp32 `transformers.generate`, already loaded, with no cached prefix."""
    return statistics.median(time_round(*load_baseline(), question) for question in questions)


if __name__ == "__main__":
    print(f"A baseline round takes {baseline_round_seconds():.2f} s.")
