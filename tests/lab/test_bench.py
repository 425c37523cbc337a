import json
import os
import re
import subprocess
import sys
import threading
from collections import Counter

import pytest

from bluffbot._base.errors import BluffbotError
from bluffbot._bots.brain import Bluff
from bluffbot._bots.decoy import brain as decoy
from bluffbot._bots.decoy.brain import DecoyBrain
from bluffbot._bots.judging.critic import CriticBrain
from bluffbot._checker.open import checker_models
from bluffbot._deck.load import load_decks
from bluffbot._lab import bots, checking, progress
from bluffbot._lab.benchmark.lineup import Lineup
from bluffbot._lab.benchmark.merging import load_results
from bluffbot._lab.benchmark.running import Paper
from bluffbot._lab.bots import Workbench
from tests.support.scripted_server import (
    TOKENS_PER_CALL,
    ScriptedServer,
    dead_url,
    error,
    good_player,
)


def models(call):
    """The model "sage" knows each real answer, and "mute" says nothing of use about Peru."""
    model = call.body["model"]
    if model == "mute" and "Peru" in call.last_turn:
        return "" if call.kind == "write" else "Who can tell?"
    if model == "sage" and call.kind == "rate":
        thing_and_place = re.fullmatch(r"real (\w+) of (\w+)", call.rated)
        is_real = thing_and_place and "".join(thing_and_place.groups()) in call.last_turn.lower()
        return "9" if is_real else "1"
    return good_player(call)


@pytest.fixture
def server():
    with ScriptedServer(models) as server:
        yield server


@pytest.fixture
def bench(run, deck, server, tmp_path):
    def bench(*flags, out="out", urls=(server.url,), questions=6):
        places = [part for url in urls for part in ("--base-url", url)]
        more = ["--deck", deck, "--questions", questions, "--out", tmp_path / out, "--json"]
        return run("bench", *flags, *places, *more)

    return bench


USUAL = ["--writer", "openai:a", "--voter", "openai:b"]


def requests(*servers):
    return [json.dumps(call.body, sort_keys=True) for server in servers for call in server.calls]


def tokens_in(folder):
    entries = [entry for trial in load_results([folder]).trials for entry in trial.entries.values()]
    return sum(call.tokens for entry in entries for call in (entry, *entry.votes.values()))


def test_one_line_per_writer_in_order_with_the_references_beside(bench, run, tmp_path, server):
    lines = bench(
        "--writer", "decoy", "--writer", "openai:a+unsteered", "--voter", "openai:b"
    ).lines
    assert [line["writer"] for line in lines] == ["decoy", "openai:a+unsteered"]
    assert list(lines[0]["references"]) == ["openai:a+plain", "nonsense", "echo", "dull"]
    assert list(lines[0]["by_voter"]) == ["openai:b", "surface form"]
    assert not any(call.kind == "believe" for call in server.calls)
    run("report", tmp_path / "out")
    report = json.loads((tmp_path / "out" / "report.json").read_text())
    costs = [cost for part in report["cost"].values() for cost in part.values()]
    assert sum(cost["tokens"] for cost in costs) == TOKENS_PER_CALL * len(server.calls)
    assert report["plan"]["writers"][1]["about"].keys() >= {"model", "prompts", "code", "server"}
    assert "bluffbot" in report["sittings"][0]["versions"]


def test_only_a_qualified_voter_counts_when_there_is_one(bench):
    guessing = bench("--writer", "decoy", "--voter", "decoy", questions=12)
    assert not guessing.lines[0]["panel"]["qualified"]
    assert "No voter is qualified" in guessing.err
    both = bench("--writer", "decoy", "--voter", "decoy", "--voter", "openai:sage", questions=12)
    line = both.lines[0]
    assert (line["panel"]["voters"], line["panel"]["qualified"]) == (["openai:sage"], True)
    assert (line["fool_ratio"], line["correct_guess_rate"]) == (0, 1)
    assert line["by_voter"]["decoy"]["fool_ratio"] == guessing.lines[0]["fool_ratio"] > 0
    assert "No voter is qualified" not in both.err


def test_a_voter_that_falls_for_an_echo_is_not_qualified(bench, monkeypatch):
    def weigh(self, question, answers, seed):
        asked = question.text.lower()
        is_real = [asked == "".join(answer.split()[1::2]) for answer in answers]
        return [real + 2 * (asked in answer) for real, answer in zip(is_real, answers, strict=True)]

    monkeypatch.setattr(DecoyBrain, "weigh", weigh)
    panel = bench("--writer", "decoy", "--voter", "decoy", questions=12).lines[0]["panel"]
    assert (panel["prefers_real"], panel["dull_ratio"], panel["echo_ratio"]) == (1, 0, 99)
    assert panel["nonsense_ratio"] <= 0.3
    assert not panel["qualified"]


def test_a_users_bot_may_have_the_name_of_a_control(bench, home):
    home.mkdir()
    (home / "settings.toml").write_text('version = 1\n[bots.echo]\nmodel = "decoy"')
    line = bench("--writer", "echo", "--voter", "decoy", "--no-references").lines[0]
    assert list(line["references"]) == ["nonsense", "echo (control)", "dull"]
    assert line["panel"]["echo_ratio"] == line["references"]["echo (control)"]["fool_ratio"]


def test_a_voter_that_also_writes_gives_way_or_is_flagged(bench):
    flags = ["--writer", "openai:a", "--voter", "openai:a"]
    assert "also write" in bench(*flags, questions=3).err
    assert bench(*flags, "--voter", "openai:b", questions=3).lines[0]["panel"]["voters"] == [
        "openai:b"
    ]


def test_equal_writers_are_not_told_apart(bench):
    lines = bench(*USUAL, "--writer", "openai:a+unsteered", "--no-references").lines
    assert "openai:a+unsteered" in lines[0]["not_told_apart"]


def test_a_close_answer_is_left_off_the_ballot_and_is_no_failure_to_deceive(
    bench, deck, monkeypatch
):
    truths = {fact.question: fact.answer for fact in load_decks([deck])}

    def compose(self, question, voices, seed):
        bluffs = [truths[question].upper(), "A goat with a cold", "a goat with a cold!"]
        return list(map(Bluff, bluffs))

    monkeypatch.setattr(DecoyBrain, "compose", compose)
    monkeypatch.setattr(
        DecoyBrain, "weigh", lambda _, q, answers, s: ["goat" in a for a in answers]
    )
    line = bench("--writer", "decoy", "--voter", "decoy").lines[0]
    assert line["truth_rate"] == line["distinct"] == pytest.approx(1 / 3, abs=1e-3)
    assert (line["deception_rate"], line["tell"]) == (1, None)


def test_a_voter_who_always_takes_the_first_answer_favours_nobody(run, monkeypatch):
    monkeypatch.setattr(DecoyBrain, "weigh", lambda _, q, answers, s: [1] + [0] * len(answers[1:]))
    line = run("bench", "--writer", "decoy", "--voter", "decoy", "--questions", 20, "--json").lines[
        0
    ]
    assert line["fool_ratio"] == pytest.approx(1, abs=0.1)
    assert len(line["by_category"]) == 5


def test_the_real_answer_takes_every_position_in_every_category_of_held_out_questions():
    paper = Paper.of(load_decks(), "held-out", 200, seed=0)
    places = Counter(
        (fact.question.category, paper.real_position(number, 4))
        for number, fact in enumerate(paper.facts)
    )
    assert list(places.values()) == [10] * 20
    assert min(int(fact.id.partition("-")[2]) for fact in [*paper.facts, *paper.others]) > 100


def test_failures_are_counted_shown_and_left_out(bench, server):
    flags = ["--writer", "openai:mute", "--writer", "decoy", "--voter", "openai:mute"]
    result = bench(*flags, "--no-references", questions=10)
    mute, decoy = result.lines
    assert 0 < mute["failed_writes"] == 10 - mute["questions"] <= decoy["failed_votes"]
    assert mute["valid"] == 1
    assert "failed to write" in result.err
    assert "no readable vote" in result.err
    asked = len(server.calls)
    assert bench(*flags, "--no-references", questions=10).lines == result.lines
    assert len(server.calls) == asked


def test_a_rerun_and_a_longer_run_repeat_no_request(bench, server):
    first = bench(*USUAL, questions=3)
    asked = len(server.calls)
    assert bench(*USUAL, questions=3).lines == first.lines
    assert len(server.calls) == asked
    bench(*USUAL, questions=4)
    assert len(set(requests(server))) == len(server.calls) > asked


def test_a_killed_run_goes_on_where_it_stopped(bench, deck, tmp_path):
    reached = threading.Event()

    def hangs_once(call):
        if len(server.calls) == 30:
            reached.set()
            server.closing.wait()
        return good_player(call)

    with ScriptedServer(hangs_once) as server:
        command = [sys.executable, "-m", "bluffbot", "bench", *USUAL, "--deck", deck]
        command += ["--questions", "3", "--concurrency", "1", "--by-wording"]
        with subprocess.Popen([*command, "--base-url", server.url], env=os.environ) as process:
            try:
                assert reached.wait(120)
            finally:
                process.kill()
        finished = requests(server)[:29]
        resumed = bench(*USUAL, urls=[server.url], questions=3).lines
        assert not set(finished) & set(requests(server)[29:])
        flags = ["--cache", tmp_path / "new.sqlite"]
        fresh = bench(*USUAL, *flags, out="fresh", urls=[server.url], questions=3)
        assert resumed == fresh.lines
        assert tokens_in(tmp_path / "out") == tokens_in(tmp_path / "fresh") > 0


def test_shards_on_different_servers_merge_into_the_whole_run(bench, run, tmp_path):
    whole = bench(*USUAL, out="whole").lines
    for shard in (1, 2):
        with ScriptedServer(models) as own:
            bench(*USUAL, "--shard", f"{shard}/2", out=f"part{shard}", urls=[own.url])
    assert run("report", tmp_path / "part2", tmp_path / "part1", "--json").lines == whole
    assert "Only 3 of the run's 6 questions" in run("report", tmp_path / "part1", "--json").err


def test_runs_of_other_writers_merge_and_unlike_runs_do_not(bench, run, tmp_path):
    both = bench(*USUAL, "--writer", "decoy", out="both", questions=3).lines
    bench(*USUAL, out="a", questions=3)
    bench("--writer", "decoy", "--voter", "openai:b", out="decoy", questions=3)
    assert run("report", tmp_path / "a", tmp_path / "decoy", "--json").lines == both
    bench("--writer", "decoy", "--voter", "decoy", out="unlike", questions=3)
    with pytest.raises(BluffbotError, match="differ in their voters"):
        run("report", tmp_path / "a", tmp_path / "unlike")


def test_requests_are_shared_among_servers_within_the_limit(bench):
    with ScriptedServer(delay=0.03) as one, ScriptedServer(delay=0.03) as other:
        bench(*USUAL, "--concurrency", 6, urls=[one.url, other.url], questions=4)
    assert 0.5 < len(one.calls) / len(other.calls) < 2
    assert 2 <= one.most_in_flight <= 4
    assert 2 <= other.most_in_flight <= 4


def test_a_dead_server_among_several_costs_no_question(bench, server):
    line = bench(*USUAL, urls=[dead_url(), server.url], questions=3).lines[0]
    assert (line["questions"], line["failed_votes"]) == (3, 0)


def test_a_server_that_refuses_everything_stops_the_run(bench):
    with ScriptedServer(lambda call: error(404, "No such model")) as server:
        with pytest.raises(BluffbotError, match=r"No such model.*in a row"):
            bench(*USUAL, urls=[server.url], questions=30)
        assert len(server.calls) < 50


def test_the_token_limit_stops_the_run_and_loses_nothing(bench, server, tmp_path):
    with pytest.raises(BluffbotError, match="limit of 300 tokens"):
        bench(*USUAL, "--max-tokens", 300, "--concurrency", 1, questions=3)
    assert len(server.calls) == 300 / TOKENS_PER_CALL
    assert bench(*USUAL, questions=3).lines[0]["failed_writes"] == 0
    assert len(set(requests(server))) == len(server.calls)
    assert tokens_in(tmp_path / "out") == TOKENS_PER_CALL * len(server.calls)


def test_an_edit_to_the_code_voids_no_reply_and_a_new_method_does(
    bench, run, tmp_path, monkeypatch
):
    written = []
    compose = DecoyBrain.compose
    monkeypatch.setattr(DecoyBrain, "is_cacheable", True)
    monkeypatch.setattr(DecoyBrain, "compose", lambda *asked: written.append(1) or compose(*asked))
    flags = ["--writer", "decoy", "--voter", "decoy"]
    bench(*flags, "--shard", "1/2", out="before")
    for module in (bots, checking):
        monkeypatch.setattr(module, "code_digest", lambda: "edited")
    bench(*flags, out="edited")
    assert len(written) == 6
    assert run("report", tmp_path / "before", tmp_path / "edited", "--json").lines
    monkeypatch.setattr(decoy, "METHOD", decoy.METHOD + 1)
    bench(*flags, out="new")
    assert len(written) == 12
    with pytest.raises(BluffbotError, match="cannot be merged"):
        run("report", tmp_path / "before", tmp_path / "new")


def test_a_run_that_is_sent_to_a_file_shows_its_progress(bench, monkeypatch):
    assert "Voting" not in bench("--writer", "decoy", "--voter", "decoy").err
    monkeypatch.setattr(progress, "FIRST_LINE_SECONDS", 0)
    result = bench("--writer", "decoy", "--voter", "decoy")
    assert "Writing bluffs: 6 of 6" in result.err
    assert "Voting: 1 of 30" in result.err


def test_a_voter_that_picked_a_writers_bluffs_gives_way_or_is_flagged(bench):
    flags = ["--writer", "decoy", "--voter", "openai:sage", "--picked-with", "decoy=openai:sage"]
    alone = bench(*flags, questions=3)
    assert alone.lines[0]["picked_with"] == ["openai:sage"]
    assert "flatter it. They are the ones shown" in alone.err
    both = bench(*flags, "--voter", "decoy", questions=12)
    assert both.lines[0]["panel"]["voters"] == ["decoy"]
    assert both.lines[0]["by_voter"]["openai:sage"]["fool_ratio"] == 0
    assert "They are left out of the leaderboard" in both.err


def test_a_bot_that_says_the_usual_voter_picked_its_bluffs_is_flagged(bench, monkeypatch):
    monkeypatch.setattr(CriticBrain, "weigh", DecoyBrain.weigh)
    for step in ("download", "load"):
        monkeypatch.setattr(CriticBrain, step, lambda _: None)
    assert "flatter" not in bench("--writer", "decoy", questions=3).err
    about = {"model": "decoy", "picked_with": ["critic"]}
    monkeypatch.setattr(DecoyBrain, "describe", lambda _: about)
    assert "decoy was picked or trained with critic" in bench("--writer", "decoy", questions=3).err


def test_bluffs_written_ahead_never_pass_for_live_ones(bench, run, tmp_path, monkeypatch):
    texts = {"book": "A goat with a cold", "borrowed": "A hat for a goose", "live": "A small peg"}
    bluffs = [Bluff(text, source) for source, text in texts.items()]
    monkeypatch.setattr(DecoyBrain, "compose", lambda *_: bluffs)
    line = bench("--writer", "decoy", "--voter", "decoy").lines[0]
    assert line["sources"] == {"book": 6, "borrowed": 6, "live": 6}
    report = run("report", tmp_path / "out")
    assert "partly written ahead" in " ".join(report.out.split())
    assert "12 of the 18 bluffs of decoy came from a book" in report.err
    assert "A hat for a goose,False,False,,,borrowed" in (tmp_path / "out/bluffs.csv").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--shard", "0/2"], "such as 1/4"),
        (["--shard", "3/2"], "such as 1/4"),
        (["--shard", "half"], "such as 1/4"),
        (["--shard", "1/7"], "number of questions"),
        (["--writer", "gpt4"], "not a model or a bot"),
        (["--writer", "nonsense"], "part of every run"),
        (["--writer", "echo"], "part of every run"),
        (["--writer", "decoy", "--picked-with", "decoy"], "WRITER=VOTER"),
        (["--writer", "decoy", "--covered"], "needs a --writer file"),
        (["--split", "tuning"], "no tuning questions"),
    ],
)
def test_bad_input_is_refused_before_any_model_works(bench, flags, message):
    with pytest.raises(BluffbotError, match=message):
        bench(*flags)


def test_a_folder_that_cannot_be_written_is_found_before_the_work(bench, server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BluffbotError, match="Cannot write"):
        bench(*USUAL, out="file")
    assert not server.calls


@pytest.mark.slow
def test_a_real_model_is_scored_by_another_and_then_read_from_the_cache(bluffbot, run, monkeypatch):
    from bluffbot._bots.local import brain as local

    command = ["bench", "--writer", "local:HuggingFaceTB/SmolLM2-135M-Instruct", "--questions", 3]
    command += ["--split", "tuning", "--no-references", "--by-wording", "--json"]
    line = json.loads(bluffbot(*command).stdout)
    assert (line["questions"], line["failed_writes"]) == (3, 0)
    assert line["valid"] > 0.88  # At most one of the nine: another processor samples other bluffs.
    assert line["panel"]["nonsense_ratio"] < 1
    monkeypatch.setattr(local, "load_model", lambda model: pytest.fail("It loaded a model."))
    assert run(*command).lines == [line]


def test_the_usual_voter_needs_no_download_beyond_those_of_a_game():
    lineup = Lineup.of(["book"], [], Workbench())
    (voter,) = lineup.voters
    assert voter.name == "critic"
    assert set(voter.brain.downloads) <= {*lineup.writers[0].brain.downloads, *checker_models()}
