import contextlib
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffbot._base.errors import BluffbotError
from bluffbot._lab.cache import ReplyCache, fingerprint

SAMPLE = Path(__file__).parent.parent / "samples" / "replies-v1.sqlite"
WRITER = """
import sys, pathlib
from bluffbot._lab.cache import ReplyCache
cache = ReplyCache(pathlib.Path(sys.argv[1]))
print([cache.keep(str(key), sys.argv[2]) for key in range(300)])
"""


def test_two_processes_share_a_new_cache_and_agree_on_every_reply(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "replies.sqlite"]
    runs = [subprocess.Popen([*command, name], stdout=subprocess.PIPE) for name in "ab"]
    first, second = (run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert first == second


def test_the_first_version_still_opens(tmp_path):
    with contextlib.closing(ReplyCache(Path(shutil.copy(SAMPLE, tmp_path)))) as cache:
        assert cache.get(fingerprint(["hello"])) == {"text": "A peg for a gate"}


@pytest.mark.parametrize(
    ("pragma", "message"), [("user_version = 2", "newer bluffbot"), ("application_id = 7", "not a")]
)
def test_a_newer_cache_or_another_programs_file_is_left_untouched(tmp_path, pragma, message):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA {pragma}")
    before = path.read_bytes()
    with pytest.raises(BluffbotError, match=message):
        ReplyCache(path).keep("key", "reply")
    assert path.read_bytes() == before


@settings(max_examples=30)
@given(start=st.integers(0, 200), junk=st.binary(min_size=1, max_size=30))
def test_a_damaged_cache_works_or_gives_a_clear_error(tmp_path_factory, start, junk):
    path, content = tmp_path_factory.mktemp("cache") / "replies.sqlite", SAMPLE.read_bytes()
    path.write_bytes(content[:start] + junk + content[start + len(junk) :])
    with contextlib.closing(ReplyCache(path)) as cache:
        try:
            assert cache.keep("key", "reply") == "reply"
        except BluffbotError as error:
            assert str(path) in str(error)


def test_a_closed_cache_leaves_only_its_own_file(tmp_path):
    with contextlib.closing(ReplyCache(tmp_path / "replies.sqlite")) as cache:
        cache.keep("key", "reply")
    assert [path.name for path in tmp_path.iterdir()] == ["replies.sqlite"]
