"""`book` and `book:LEVEL`: bluffs written ahead of time, and the embedded model for the rest."""

from dataclasses import replace

from bluffbot._base.errors import BluffbotError
from bluffbot._bots.brain import SKILL_AT, Brain, BrainOptions
from bluffbot._bots.registry import Kind
from bluffbot._bots.settings import NamedBot


def _open(bot: NamedBot, options: BrainOptions) -> Brain:
    from bluffbot._bots.book.brain import BookBrain

    for level in SKILL_AT:
        if level == (bot.argument.lower() or options.level):
            return BookBrain(replace(options, level=level))
    raise BluffbotError(f'"{bot.model}" names no level. Use book:easy, book:normal or book:hard.')


# Players are told of the book in a note of its own.
KIND = Kind(_open, "LEVEL", about="", writes_ahead=True)
