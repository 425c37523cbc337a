"""How near texts are to the subject of a deck, by their embeddings."""

import numpy as np
from numpy.typing import NDArray


def nearness_to_theme(
    rows: NDArray[np.float32], theme: NDArray[np.float32]
) -> tuple[NDArray[np.float32], float]:
    """Each row's cosine with the theme's centre, and that of a usual card with the others'."""
    total = theme.sum(axis=0)
    others = total - theme
    usual = (theme * others).sum(axis=1) / np.linalg.norm(others, axis=1)
    return rows @ total / np.linalg.norm(total), float(np.median(usual))
