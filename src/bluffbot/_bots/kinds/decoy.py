"""`decoy`: stock answers and random votes, with no model."""

from bluffbot._bots.decoy.brain import DecoyBrain
from bluffbot._bots.registry import Kind

KIND = Kind(
    lambda bot, options: DecoyBrain(options),
    about="stock answers, random votes",
    has_model=DecoyBrain.has_model,
    is_reserved=True,
)
