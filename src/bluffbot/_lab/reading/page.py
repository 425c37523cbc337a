"""Ballots as one HTML page, on which a person votes. It holds no key and fetches nothing."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from string import Template

from bluffbot._lab.reading.ballots import LETTERS, BlindBallot, set_code
from bluffbot._lab.reading.votes import COLUMNS, MAX_NAME_LENGTH, VERSION


def ballots_page(ballots: Sequence[BlindBallot]) -> str:
    page, style, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
        for suffix in (".html", ".css", ".js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    deal = {
        "code": set_code(ballots[0].id),
        "letters": LETTERS,
        "columns": COLUMNS,
        "version": VERSION,
        "ballots": [*map(asdict, ballots)],
    }
    return Template(page).substitute(
        policy=f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        style=style,
        script=script,
        longest_name=MAX_NAME_LENGTH,
        count=f"{len(ballots):,}",
        # With no "<" left in it, no bluff can end the element that holds it.
        deal=json.dumps(deal).replace("<", "\\u003c"),
    )
