"""Saving a file that is being read, which Windows does not allow."""

import os
import threading

import pytest

from _cardkit.storage import text_files
from _cardkit.storage.text_files import open_bytes, write_atomically


def test_a_save_waits_for_a_reader_to_finish(tmp_path):
    (path := tmp_path / "pot.json").write_text("old")
    reader = open(path)  # noqa: SIM115
    closing = threading.Timer(0.05, reader.close)
    closing.start()
    write_atomically(path, "new")
    closing.join()
    assert (path.read_text(), os.listdir(tmp_path)) == ("new", ["pot.json"])


@pytest.mark.parametrize(("refusals", "kept"), [(3, b"new"), (4, b"old")])
def test_a_refused_save_is_tried_again_but_not_for_ever(tmp_path, monkeypatch, refusals, kept):
    (path := tmp_path / "pot.json").write_text("old")
    tries, replace = [], os.replace

    def busy(draft, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(text_files, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(os, "replace", busy)
    if kept == b"new":
        write_atomically(path, "new")
    else:
        with pytest.raises(PermissionError, match=r"pot\.json"):
            write_atomically(path, "new")
    with open_bytes(path) as stream:
        assert (stream.read(), len(tries), os.listdir(tmp_path)) == (kept, 4, ["pot.json"])
