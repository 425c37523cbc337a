"""The manual's leaderboard is what the kept results and votes give."""

from pathlib import Path

from bluffbot._deck.load import load_decks
from bluffbot._lab.benchmark.leaderboard import Leaderboard
from bluffbot._lab.benchmark.merging import load_results
from bluffbot._lab.benchmark.running import Paper
from bluffbot._lab.reading.keys import Keys
from bluffbot._lab.reading.votes import read_votes

ROOT = Path(__file__).parents[2]
RUN = ROOT / "eval" / "lab" / "leaderboard"
RELEASED = "file:local-0.1.0.csv"


def percent(estimate):
    value, low, high = (f"{100 * part:.0f}" for part in vars(estimate).values())
    return f"{value}% ({low} to {high})"


def test_it_was_run_on_the_published_questions():
    plan = load_results([RUN]).plan
    deck = load_decks([RUN.parent / "questions.jsonl"])
    assert Paper.of(deck, plan.split, plan.questions, plan.seed).digest == plan.deck


def test_its_table_follows_from_the_votes():
    results = load_results([RUN])
    board = Leaderboard(results, read_votes(sorted(RUN.glob("votes-*.csv")), Keys([RUN], results)))
    (verdict,) = board.verdicts
    assert verdict.kind == "model"
    manual = (ROOT / "docs" / "benchmarks.md").read_text(encoding="utf-8")
    for row in board.rows:
        read = verdict.overall[row.writer]
        cells = [
            "`local` of 0.1.0" if row.writer == RELEASED else f"`{row.writer}`",
            *(
                "" if rival == row.writer else percent(read.preferred[rival].estimate)
                for rival in ("local", "decoy")
            ),
            percent(read.duds.estimate),
            f"{row.measures['fool_ratio']:.2f}",
        ]
        assert " ".join(f"| {' | '.join(cells)} |".split()) in manual
