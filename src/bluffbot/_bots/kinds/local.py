"""`local` and `local:HUB_ID_OR_FOLDER`: a language model that runs in this process."""

from bluffbot._bots.brain import Brain, BrainOptions
from bluffbot._bots.registry import Kind
from bluffbot._bots.settings import NamedBot


def _open(bot: NamedBot, options: BrainOptions) -> Brain:
    from bluffbot._bots.local.brain import LocalBrain

    return LocalBrain(bot.argument or None, options)


KIND = Kind(_open, "HUB_ID_OR_FOLDER", about="a language model on this computer", is_reserved=True)
