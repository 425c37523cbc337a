"""`openai:MODEL`: a model on a server that speaks the OpenAI protocol."""

from bluffbot._bots.brain import Brain, BrainOptions
from bluffbot._bots.registry import Kind
from bluffbot._bots.settings import NamedBot
from bluffbot._models.server.address import find_address
from bluffbot._models.server.chat import ChatServer
from bluffbot._models.server.traffic import ServerLimits


def _open(bot: NamedBot, options: BrainOptions) -> Brain:
    from bluffbot._bots.served.brain import ServedBrain

    return ServedBrain(options.server or _server_for(bot, options), options)


def _server_for(bot: NamedBot, options: BrainOptions) -> ChatServer:
    usual = ServerLimits()
    limits = ServerLimits(
        bot.max_requests or options.max_requests or usual.max_requests,
        bot.timeout or usual.timeout,
    )
    return ChatServer(bot.argument, find_address(options.base_url, bot.key_variable), limits)


KIND = Kind(
    _open,
    "MODEL",
    needs_argument=True,
    about="a language model on a server",
    uses_server=True,
    is_reserved=True,
)
