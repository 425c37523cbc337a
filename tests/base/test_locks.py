from filelock import FileLock

from bluffbot._base.locks import WriteLock


def test_a_file_has_one_writer_and_nothing_is_left_beside_it(tmp_path):
    first, second = WriteLock(tmp_path / "game.jsonl"), WriteLock(tmp_path / "game.jsonl")
    assert first.take() and first.take() and not second.take()
    second.release()
    assert not second.take()
    first.release()
    assert second.take() and not first.take()
    second.release()
    assert list(tmp_path.iterdir()) == []


def test_a_lock_whose_file_was_deleted_as_it_was_taken_is_taken_again(tmp_path, monkeypatch):
    acquire, doomed = FileLock.acquire, [tmp_path / ".game.jsonl.lock"]

    def acquire_and_lose(lock, **options):
        acquire(lock, **options)
        if doomed:
            doomed.pop().unlink()

    monkeypatch.setattr(FileLock, "acquire", acquire_and_lose)
    first = WriteLock(tmp_path / "game.jsonl")
    assert first.take() and not WriteLock(tmp_path / "game.jsonl").take()
    first.release()
