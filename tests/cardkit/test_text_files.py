"""Bytes into text, and JSON out of it, wherever the blocks happen to end."""

import io
import json
import tracemalloc
import zipfile

import pytest

from _cardkit.input.json_stream import objects_in
from _cardkit.storage.text_files import read_pieces, read_whole


class Trickle(io.RawIOBase):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, size):
        self.source, self.size = io.BytesIO(data), size

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.source.readinto(memoryview(buffer)[: self.size])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [1, 5, 1 << 20])
def test_every_encoding_and_line_end(encoding, ending, size):
    lines = ["hand,upcard", "roi de cœur,é", "", "Panne d’essence"]
    stream = io.BufferedReader(Trickle(ending.join(lines).encode(encoding), size))
    assert read_whole(stream, 1000).split("\n") == lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("length", [65_534, 65_535, 65_536, 300_000])
def test_an_ascii_start_says_nothing_of_the_rest(encoding, length):
    text = ("roll\n" * length)[:length] + "étape\n"
    assert read_whole(io.BytesIO(text.encode(encoding)), 10**6) == text


def test_what_is_not_text_is_refused():
    with zipfile.ZipFile(book := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match="workbook"):
        read_whole(io.BytesIO(book.getvalue()), 1000)
    with pytest.raises(ValueError, match="not utf-8 text"):
        read_whole(io.BytesIO("é\n".encode() * 50_000 + "é\n".encode("cp1252")), 10**6)


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_array_needs_no_more_memory_than_a_short_one(indent):
    def peak(count):
        stream = io.BytesIO(json.dumps([{"hand": "♥" * 200}] * count, indent=indent, ensure_ascii=False).encode())
        tracemalloc.start()
        try:
            assert sum(1 for _ in objects_in(read_pieces(stream), 1)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3_000) * 1.2 > peak(30_000)
