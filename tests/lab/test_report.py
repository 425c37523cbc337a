import csv
import html
import itertools
import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from bluffbot._base.errors import BluffbotError
from bluffbot._bots.decoy.brain import DecoyBrain
from bluffbot._lab.benchmark.leaderboard import Leaderboard
from bluffbot._lab.benchmark.merging import load_results
from bluffbot._lab.reporting import ballots, plots, records, standings
from bluffbot._lab.reporting.bluffs import bluffs_csv

SAMPLE = Path(__file__).parent.parent / "samples" / "bench-v1.jsonl"
LINES = [json.loads(line) for line in SAMPLE.read_text().splitlines()]
MARKUP = "=1+1 </td><script>document.title='ran'</script><img src=x> $\\x$ [red]\x1b[2J"


@pytest.fixture
def marked_up(tmp_path):
    """The sample, with markup for a writer's name, a category, and every bluff and answer."""
    text = SAMPLE.read_text()
    for name in ("decoy", "words"):
        text = text.replace(f'"{name}"', json.dumps(MARKUP))
    header, *trials = map(json.loads, text.splitlines())
    for trial in trials:
        trial["answer"] = trial["question"] = MARKUP
        entry = trial["entries"][MARKUP]
        entry |= {"ballot": [MARKUP] * 3, "bluffs": [{"text": MARKUP}] * 3}
    (tmp_path / "results.jsonl").write_text("\n".join(map(json.dumps, [header, *trials])))
    return tmp_path


def test_the_first_version_still_opens_however_it_was_saved(run, tmp_path):
    lines = run("report", SAMPLE, "--out", tmp_path, "--json").lines
    assert (lines[0]["writer"], lines[0]["questions"], lines[0]["valid"]) == ("decoy", 5, 1)
    resaved = tmp_path / "results.jsonl"
    resaved.write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert run("report", tmp_path, "--json").lines == lines
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["writer"], row["category"]): row for row in csv.DictReader(file)}
    assert len(rows) == 2 * 6
    assert float(rows["decoy", "all"]["fool_ratio_low"]) == lines[0]["fool_ratio_ci"][0]


def test_released_results_keep_the_figures_and_the_qualification_that_they_had(run, tmp_path):
    """The report was written by the first release, from results with a voter that qualified."""
    released = SAMPLE.with_name("report-v1.json")
    shutil.copy(released, tmp_path / "report.json")
    result = run("report", SAMPLE.with_name("bench-v1-qualified.jsonl"), "--out", tmp_path)
    assert "qualified on nonsense alone" in result.err
    before, now = (json.loads(path.read_text()) for path in (released, tmp_path / "report.json"))
    assert before["voters"][0]["qualified"]
    for part in ("writers", "references", "voters", "comparisons", "plan", "cost"):
        assert_kept(before[part], now[part], part)


def assert_kept(before, now, place):
    """An interval may have grown, where too few questions had made it too narrow."""
    if place.endswith("_ci") and before:
        assert now[0] <= before[0] + 1e-3 and before[1] <= now[1] + 1e-3, place
    elif isinstance(before, dict | list):
        for key in before if isinstance(before, dict) else range(len(before)):
            assert_kept(before[key], now[key], f"{place}/{key}")
    else:
        assert now == pytest.approx(before, abs=1e-3), place


def test_each_bluff_has_its_votes_and_each_ballot_reads_as_it_was_shown(
    run, deck, tmp_path, monkeypatch
):
    shown = []

    def weigh(self, question, answers, seed):
        shown.append(answers)
        return [len(answer) for answer in answers]

    monkeypatch.setattr(DecoyBrain, "weigh", weigh)
    monkeypatch.setattr(ballots, "QUESTIONS_PER_PAGE", 4)
    flags = ["--deck", deck, "--questions", 6, "--out", tmp_path]
    run("bench", "--writer", "decoy", "--voter", "decoy", *flags)
    run("report", tmp_path)
    first, second = (
        (tmp_path / name).read_text() for name in ("report.html", "report-ballots-2.html")
    )
    assert 'href="report-ballots-2.html"' in first
    tables = (first.partition("Every ballot")[2] + second).split("<table>")[1:]
    on_page = [[*map(html.unescape, re.findall("<tr><td><bdi>(.*?)<", one))] for one in tables]
    assert sorted(on_page) == sorted(shown)
    with (tmp_path / "bluffs.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["writer"] == "decoy"]
    assert len(rows) == 18
    for row in rows:
        longest = max(len(one["bluff"]) for one in rows if one["question"] == row["question"])
        wins = len(row["bluff"]) == longest >= len(row["real"])
        assert (float(row["votes"]) > 0, row["voters"]) == (wins, "1")


def test_a_capped_ratio_leaves_room_for_the_others_on_its_axis():
    axes = Figure().subplots()
    plots._scale_ratios(axes)
    to_width = axes.transData + axes.transAxes.inverted()
    places = [to_width.transform((ratio, 0))[0] for ratio in (0, 0.33, 1, 99)]
    assert min(right - left for left, right in itertools.pairwise(places)) > 0.2
    assert 0 < places[0] < places[-1] <= 1


def test_text_stays_text_in_the_terminal_and_in_a_spreadsheet(run, marked_up):
    assert "\x1b" not in run("report", marked_up).out
    for name in ("report.csv", "bluffs.csv"):
        with (marked_up / name).open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert any("<script>" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.slow
def test_the_page_shows_its_plots_and_text_stays_text_in_a_browser(run, marked_up):
    from tests.web.browser import chromium

    run("report", marked_up)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((marked_up / "report.html").as_uri())
        assert page.title() == "bluffbot leaderboard"
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True, True]
        assert page.evaluate("document.scripts.length") == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert "<script>document.title='ran'</script>" in page.inner_text(".prose")
        assert [url for url in fetched if not url.startswith("data:")] == [page.url]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(LINES[0] | {"version": 2}), "newer bluffbot"),
        (json.dumps(LINES[0]) + '\n{"number": 0, "categ', "line 2 is damaged"),
        ("My own notes", "does not hold results"),
    ],
)
@pytest.mark.parametrize("command", [["report"], ["bench", "--out"]])
def test_a_file_that_cannot_be_read_is_left_untouched(run, tmp_path, command, content, message):
    (tmp_path / "results.jsonl").write_text(content)
    with pytest.raises(BluffbotError, match=message):
        run(*command, tmp_path)
    assert (tmp_path / "results.jsonl").read_text() == content


def test_a_newer_report_is_left_untouched(run, tmp_path):
    (tmp_path / "report.json").write_text('{"format": "bluffbot-report", "version": 2}')
    with pytest.raises(BluffbotError, match="newer bluffbot"):
        run("report", SAMPLE, "--out", tmp_path)


def test_missing_results_name_the_fix(run, tmp_path):
    for places, message in [([], "bench --out"), ([tmp_path], "bench --out"), (["no"], "Cannot")]:
        with pytest.raises(BluffbotError, match=message):
            run("report", *places)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@settings(max_examples=80)
@given(
    st.randoms(use_true_random=True), st.sampled_from([None, 0, -1, 1e308, "", "\ud800", [], {}])
)
def test_damaged_results_are_read_or_refused_clearly(tmp_path_factory, rng, junk):
    lines = json.loads(json.dumps(LINES[:3]))
    holder, key = rng.choice(list(places_in(lines)))
    holder[key] = junk
    path = tmp_path_factory.mktemp("fuzz") / "results.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    try:
        board = Leaderboard(load_results([path]))
    except BluffbotError as error:
        assert str(path) in str(error)
    else:
        assert json.dumps(records.report_record(board), allow_nan=False)
        assert bluffs_csv(board).encode()
        assert all(ballots.BallotPages(board).section())
        assert standings.main_sheets(board)
