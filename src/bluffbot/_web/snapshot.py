"""What a page is told of the room. The card's part is in `card_snapshot`.

Every field is named here, so that no key, seed or path can ride along inside an object.
"""

from collections.abc import Mapping, Sequence, Set
from pathlib import Path

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.question import MAX_ANSWER_LENGTH, MAX_QUESTION_LENGTH
from bluffbot._bots.characters import character_of
from bluffbot._bots.specs import resolve
from bluffbot._deck.upload import MAX_UPLOAD_BYTES
from bluffbot._game.rules import MAX_FINISH, MAX_NAME_LENGTH, MAX_PLAYERS
from bluffbot._game.view import watcher_view
from bluffbot._table.setup import book_note
from bluffbot._table.table import Table
from bluffbot._web import seating
from bluffbot._web.claims import Claim, Terms
from bluffbot._web.lengths import LENGTHS, minutes
from bluffbot._web.protocol import MOST_DOUBLES
from bluffbot._web.room import Member, Room, Watcher

Json = dict[str, object]

LIMITS: Json = {
    "answer": MAX_ANSWER_LENGTH,
    "question": MAX_QUESTION_LENGTH,
    "name": MAX_NAME_LENGTH,
    "players": MAX_PLAYERS,
    "finish": MAX_FINISH,
    "doubles": MOST_DOUBLES,
    "categories": CATEGORIES,
    "deck_bytes": MAX_UPLOAD_BYTES,
}


def _models(room: Room, table: Table | None) -> Mapping[str, str | None]:
    return table.models if table else {seat.name: seat.model for seat in room.seats()}


def players(
    room: Room, table: Table | None, connected: Set[str], stand_in: str | None
) -> list[Json]:
    """In seat order. `connected` holds the keys of the open sockets."""
    listed: list[Json] = []
    for seat, model in _models(room, table).items():
        owner = room.owner(seat)
        character = character_of(seat) if model and not owner else None
        listed.append(
            {
                "name": seating.shown_name(room, table, seat),
                "bot": model is not None,
                "face": character and character.face,
                "about": character and character.about,
                "decoy": model is not None and not resolve(model).kind.has_model,
                "away": model is None and not (owner and owner.key in connected),
                "host": bool(owner and (owner.host or owner.key == stand_in)),
                "kept": model is not None and owner is not None,
                "open": bool(table and seating.is_open(room, table, seat)),
            }
        )
    return listed


def audience(room: Room, connected: Set[str]) -> list[Json]:
    return [{"name": w.name, "queued": w.queued} for w in room.audience if w.key in connected]


def you(room: Room, table: Table | None, member: Member | None) -> Json | None:
    if member is None:
        return None
    if table is None:
        return {"name": member.name, "seat": room.members.index(member), "status": "playing"}
    status = "waiting" if member.waiting else "replaced"
    return {
        "name": member.name,
        "seat": list(table.models).index(member.seat),
        "status": "playing" if seating.seat_of(member, table) else status,
    }


def watching(table: Table | None, watcher: Watcher | None) -> Json | None:
    if watcher is None:
        return None
    vote, laughs = watcher_view(table.step.state, watcher.name) if table else (None, ())
    return {"name": watcher.name, "queued": watcher.queued, "vote": vote, "laughs": laughs}


def claims(pending: Sequence[tuple[Claim, Terms]], key: str, say: str) -> list[Json]:
    return [
        {
            "name": claim.member.name,
            "mine": claim.key == key,
            "for_my_seat": claim.member.key == key,
            "may_answer": say in terms.deciders - claim.agreed,
            "only_the_owner": terms.deciders == {claim.member.key},
            "yeses_missing": terms.yeses - len(claim.agreed & terms.deciders),
            "draws_again": terms.draws_again,
        }
        for claim, terms in pending
    ]


def options(room: Room, table: Table | None) -> Json:
    setup = table.setup if table else room.setup
    seats = setup.seats if table else room.seats()
    return {
        "finish": setup.rules.finish,
        "double": setup.rules.double,
        "die": setup.rules.die,
        "dasher_bluffs": setup.rules.dasher_bluffs,
        "secret_votes": setup.rules.secret_votes,
        "box": setup.box,
        "timer": room.timer,
        "level": setup.level,
        "book_note": book_note(_models(room, table)),
        "locked": room.locked_in is not None,
        "minutes": minutes(setup.rules.finish, seats),
        "lengths": [
            {"name": name, "finish": finish, "double": double, "minutes": minutes(finish, seats)}
            for name, finish, double in LENGTHS
        ],
        "decks": [
            {
                "name": "Built-in" if deck == "builtin" else Path(deck).name,
                "on": deck in setup.decks,
            }
            for deck in room.decks
        ],
    }
