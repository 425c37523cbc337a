"""Tidies a model's raw reply, and says why a bluff will not do."""

import re
from collections.abc import Iterable

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import SKIPPABLE, letters_of, spells
from bluffbot._base.question import MAX_ANSWER_LENGTH, Question
from bluffbot._base.text import clean, polish, stem, words
from bluffbot._bots.taste import (
    ACCUSES,
    NOT_FOR_FAMILIES,
    is_defamatory,
    is_family_friendly,
    is_out_of_era,
)

MIN_WORDS = 3
MAX_WORDS = 20

_REASONING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL | re.IGNORECASE)
_LABEL = re.compile(
    r"^(?:[-*\u2022>#]+\s+|\d{1,2}[.)]\s+|A[.)]\s+(?!\w\.)|(?:my |the )?"
    r"(?:answer|bluff|definition|meaning|plot|event|known for|stands for)\s*:\s*)+",
    re.IGNORECASE,
)
_CHATTER = re.compile(
    r"^(?:sure|okay|ok|certainly|of course|sorry|unfortunately|well,|hmm+|here(?:'s| is| are)"
    r"|let(?:'s| me)|note|unknown|this (?:word|film|movie|person|is)|the (?:word|user) (?:is|wants)"
    r"|i(?:'m|'d|'ll|'ve| am| can| cannot| do| don't| think| will| need| have| apologi[sz]e))\b"
    r"|\b(?:as an ai|language model|bluff|balderdash|real answer|not sure|no information"
    r"|fictional|vote for)\b",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[][(){}<>|*_#=\\;:?!\ufffd]|\.\.\.|https?\b|www\.")
_SECOND_SENTENCE = re.compile(r"(?<!Mrs)(?<=[a-z]{3})\.\s+\w")
_DANGLING = re.compile(
    r"(?:\b(?:a|an|the|and|or|but|of|his|their|its|whose|which|who|that|because|than|very"
    r"|was|were|while|when|if|as|called|named)|[,&-])$",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"\b(?:who|whose|his|her|person|\w*man|boy|girl|child|baby|lady|king|queen|father|mother|voice"
    r"|inventor|creator|founder|designer|author|maker|owner|champion|pioneer|\w{3,}ist)\b"
)
FILLERS = SKIPPABLE | frozenset(
    re.findall(
        r"\w+",
        "or but as is are was were be been being has have had it its he she his her him they "
        "their them who whom that which this when while so not into up out off over too very "
        "someone something person one used first you your",
    )
)


def tidy_reply(raw: str, question: Question) -> str:
    """The bluff inside a reply, without reasoning, preamble, label, quotes or the question."""
    lines = [clean(line) for line in _REASONING.sub("", raw).replace("**", "").splitlines()]
    lines = [line for line in lines if line and not line.endswith(":") and line[:3] != "```"]
    text = polish(_LABEL.sub("", lines[0]).strip("*_")) if lines else ""
    restated = (
        rf"^(?:on )?[\"']?{re.escape(question.text.rstrip('.'))}\.?[\"']?(?: \([\w. ]+\))?"
        r"(?:\s*[:,]| -| means| stands for| is about| (?:is|was)(?: known for)?)\s+"
    )
    text = polish(re.sub(restated, "", text, flags=re.IGNORECASE))
    return text[:1].upper() + text[1:]


def find_fault(
    bluff: str, question: Question, examples: Iterable[str] = (), *, family_friendly: bool = True
) -> str | None:
    """Why a tidied bluff will not do, or None. `examples` are the answers in its prompt."""
    examples = list(examples)
    if fault := _fault_of_form(bluff, question, examples):
        return fault
    if _repeats_question(bluff, question):
        return "it repeats the question"
    if any(says_the_same(bluff, example, question) for example in examples):
        return "it echoes an example"
    if is_out_of_era(bluff, question):
        return "it does not fit the era"
    if is_defamatory(bluff, question):
        return ACCUSES
    if family_friendly and not is_family_friendly(bluff, question):
        return NOT_FOR_FAMILIES
    return None


def is_about_a_person(bluff: str) -> bool:
    """False for "A pastry made of cabbage". A bluff that opens with a verb always passes."""
    return not re.match(r"(?:An?|The) ", bluff) or bool(_PERSON.search(bluff))


def is_unfinished(text: str) -> bool:
    return bool(_DANGLING.search(text))


def says_the_same(one: str, other: str, question: Question) -> bool:
    """Whether two answers share most of the words that carry their meaning."""
    ours, theirs = key_words(one), key_words(other)
    if not ours or not theirs:
        return words(one) == words(other)
    # Names that spell the same letters are bound to share an "American" or a "Society".
    limit = 0.7 if traits_of(question.category).is_initials else 0.5
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) >= limit


def key_words(text: str) -> set[str]:
    """The rough stems of the words that carry meaning."""
    return {stem(word) for word in words(text) if word not in FILLERS}


def repeats_in(text: str) -> int:
    """How many key words were said before, as one is in "a skunk in a skunk trap"."""
    stems = [stem(word) for word in words(text) if word not in FILLERS]
    return len(stems) - len(set(stems))


def _fault_of_form(bluff: str, question: Question, examples: Iterable[str]) -> str | None:
    said = words(bluff)
    if not said:
        return "it is empty"
    if len(bluff) > MAX_ANSWER_LENGTH:
        return "it is too long"
    if _CHATTER.search(bluff):
        return "it chats or refuses"
    if _MARKUP.search(bluff) or _SECOND_SENTENCE.search(bluff) or bluff.count('"') % 2:
        return "it is not one plain phrase"
    if traits_of(question.category).is_initials:
        if not spells(bluff, question.text):
            return f"it does not spell {letters_of(question.text)}"
        return "it is unfinished" if said[-1] in SKIPPABLE and len(said) > 1 else None
    if said[0] == "i" and traits_of(question.category).is_standard:
        return "it chats or refuses"
    if len(said) > MAX_WORDS:
        return "it is too long"
    # A deck of one-word answers wants one-word bluffs, and some scripts leave no spaces.
    usual = MIN_WORDS if traits_of(question.category).is_story else 2
    if len(said) < min([usual, *(len(words(example)) for example in examples)]):
        return "it is too short"
    if is_unfinished(bluff):
        return "it is unfinished"
    meaningful = [word for word in said if word not in FILLERS]
    runs = list(zip(said, said[1:], said[2:], strict=False))
    if len(meaningful) - len(set(meaningful)) > 1 or len(set(runs)) < len(runs):
        return "it repeats itself"
    return None


def _repeats_question(bluff: str, question: Question) -> bool:
    said, asked = words(bluff), words(question.text)
    if traits_of(question.category).is_initials:
        letters = letters_of(question.text).lower()
        return len(letters) > 1 and (letters in said or all(len(word) == 1 for word in said))
    if traits_of(question.category).is_word and len(asked) == 1:
        return stem(asked[0]) in map(stem, said)
    if traits_of(question.category).is_person:
        return any(name in said for name in asked[-1:] if name not in FILLERS)
    if traits_of(question.category).is_date and re.search(r"\b(?:1\d|20)\d\d\b", bluff):
        return True
    return bool(asked) and f" {' '.join(asked)} " in f" {' '.join(said)} "
