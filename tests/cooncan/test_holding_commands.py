import json
import re

import pytest

NINE_CLUBS = "AC 2C 3C 4C 5C 6C 7C JC QC"
ROWS = [["hand", "melds", "upcard"], ["6H", NINE_CLUBS, "6D"], ["6H", NINE_CLUBS, "5D"], [f"6H {NINE_CLUBS}", "", "6S"]]
CLEAN = "".join(",".join(row) + "\n" for row in ROWS)


def test_check(run):
    yes = run("cooncan", "check", "6H", "--melds", NINE_CLUBS, "--upcard", "6D")
    assert (yes.status, yes.out) == (0, "yes: A♣ 2♣ 3♣ 4♣ 5♣ / 6♣ 6♦ 6♥ / 7♣ J♣ Q♣\n")
    no = run("cooncan", "check", "6H", *NINE_CLUBS.split(), "--upcard", "5D")
    assert (no.status, no.out) == (0, "no: A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ J♣ Q♣ leaves 5♦ 6♥\n")


def test_check_in_spanish_with_eight_cards(run):
    options = "--melds", "10o 11o 12o / 1b 2b 3b", "--upcard", "7C", "--notation", "es", "--hand-size", 8
    assert run("cooncan", "check", "7e 7o", *options).out == "yes: 1B 2B 3B / 7O 7C 7E / 10O 11O 12O\n"
    assert run("cooncan", "check", "7e 7o", *options, "--json").json[0]["partitions"] == [
        ["AC 2C 3C", "7D 7H 7S", "JD QD KD"]
    ]


def test_analyze(run):
    position = "KH KS", "--melds", "7S JS QS / 6C 7C JC QC KC", "--gone", "6S"
    (report,) = run("cooncan", "analyze", *position, "--json").json
    assert (report["outs"], report["chance"], report["distance"], report["fits"]) == ("5C KD", 2 / 29, 1, "5C")
    shown = run("cooncan", "analyze", *position, "--upcard", "KD").out
    assert "besides the upcard, 1 of the 28 unseen cards: 3.6%" in shown
    assert "can be taken in 5 ways" in shown


def test_analyze_gives_a_fresh_hand_its_chances(run):
    hand = "AC 2C 3C 5D 6D 7D JH JS JC 4H"
    (report,) = run("cooncan", "analyze", hand, "--json").json
    leader, dealer = report["chances"]["leader"], report["chances"]["dealer"]
    assert leader != dealer
    assert min(leader["win"], dealer["win"]) > 0.5
    assert f"As dealer wins {dealer['win']:.0%}, draws {dealer['draw']:.0%}" in run("cooncan", "analyze", hand).out
    for more in ["--no-chances"], ["--gone", "KS"], ["--upcard", "KS"]:
        assert run("cooncan", "analyze", hand, *more, "--json").json[0]["chances"] is None
    assert "Only a fresh hand" in run("cooncan", "analyze", hand, "--upcard", "KS", "--chances").err
    for more, chances in ([], None), (["--chances"], report["chances"]):
        rows = run("cooncan", "analyze", "--file", "-", *more, "--json", stdin=f"hand\n{hand}\n".encode()).json
        assert rows[0]["chances"] == chances


def test_analyze_a_hole(run):
    shown = run("cooncan", "analyze", "--melds", f"{NINE_CLUBS} KC").out
    assert "ten-card hole" in shown
    assert "hopeless" in shown


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["8S", "--upcard", "AC"], "no 8, 9 or 10"),
        (["6H", "--melds", NINE_CLUBS], "the upcard is missing"),
        ([], "give a hand"),
        (["AC 2C 3C 4D 4H 4S KH KS", "--upcard", "KD"], "if 8 are dealt, give that hand size"),
        (["6H", "--file", "-"], "not both"),
        (["--file", "no such file"], "no such file: "),
        (["[red]\x1b[2J", "--upcard", "AC"], r"'[red]\x1b[2J' is not a card"),
    ],
)
def test_wrong_input_is_one_message(run, arguments, reason):
    outcome = run("cooncan", "check", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert reason in outcome.err


def test_an_unknown_option_is_named_wherever_it_stands(run):
    outcome = run("cooncan", "check", "6H", "--upcard", "6D", "--meld", NINE_CLUBS)
    assert outcome.status == 2
    assert re.search("No such option:? '?--meld", outcome.err)


@pytest.mark.parametrize(("heading", "meant"), [("gon", "gone"), ("Up Crad", "upcard"), ("hand id", None)])
def test_an_ignored_heading_is_noted_once(run, heading, meant):
    row = {"hand": "6H", "melds": NINE_CLUBS, heading: "6D"}
    table = "\n".join(map(",".join, (row, row.values(), row.values())))
    for text in (table, f"{json.dumps(row)}\n" * 2):
        outcome = run("cooncan", "analyze", "--file", "-", "--json", stdin=text.encode())
        assert [answer["outs"] for answer in outcome.json] == ["6D 6S"] * 2
        hint = f"; did you mean {meant!r}?" if meant else ""
        assert outcome.err == f"note: line 1: read 'hand', 'melds'; ignored {heading!r}{hint}\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("6H", "6♥").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-16-be"),
        f"Año 1992, mis manos\n\n{CLEAN}\n,,\n".replace("6D", "6\u00a0de oros").encode("cp1252"),
        "".join(f'{upcard},x,"{melds}",{hand}\n' for hand, melds, upcard in ROWS).upper().encode(),
        "".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) + "\n" for row in ROWS[1:]).encode(),
    ],
)
def test_files_as_people_save_them(run, tmp_path, content):
    clean = run("cooncan", "check", "--file", "-", "--json", stdin=CLEAN.encode())
    assert [row["can_go_coon_can"] for row in clean.json] == [True, False, True]
    (tmp_path / "hands").write_bytes(content)
    assert run("cooncan", "check", "--file", tmp_path / "hands", "--json") == clean
    assert [row["outs"] for row in run("cooncan", "analyze", "--file", tmp_path / "hands", "--json").json] == [
        "6D 6S"
    ] * 3


@pytest.mark.parametrize(
    ("content", "answered", "reason"),
    [
        (CLEAN + "\n8S,,AC\n", 3, "line 6: '8S' is not a card"),
        (CLEAN + "6H,AC,2C,3C,6D\n", 3, "line 5: the row has 5 cells"),
        (CLEAN + '"6H,,\n6H,,\n', 3, "line 5: the quotes are wrong"),
        ("hand,melds\n6H,\n", 0, "line 1: there is no 'upcard' column"),
        ("hand,Hand,upcard\n", 0, "two 'hand' columns"),
        (CLEAN.partition("\n")[2], 0, "there is no header"),
        ("", 0, "the file is empty"),
        ('{"hand": 7, "upcard": "AC"}\n', 0, "line 1: cards must be"),
        ('[{"hand": "6H"}]', 0, "there is no 'upcard' column"),
        ("PK\x03\x04\x14\0", 0, "workbook"),
        ("hand,upcard\n" + "x" * 200_000, 0, "line 2 is longer than"),
    ],
    ids=range(11),
)
def test_a_bad_row_is_named(run, content, answered, reason):
    outcome = run("cooncan", "check", "--file", "-", "--json", stdin=content.encode())
    assert (outcome.status, len(outcome.json)) == (2, answered)
    assert reason in outcome.err


def test_check_writes_what_json_would(run, tmp_path):
    rows = [
        "6H,AC 2C 3C 4C 5C 6C 7C JC QC,6D",
        "KH KS,7S JS QS / 6C 7C JC QC KC,AD",
        "AC 2C 3C 4C 5C 6C 7C JC QC 7D,,7H",
    ]
    (tmp_path / "hands.csv").write_text("\n".join(["hand,melds,upcard", *rows, "AC AD AH 2C 2D 2H 3C 3D 3H 4C,,5C"]))
    outcome = run("cooncan", "check", "--file", tmp_path / "hands.csv", "--json")
    assert outcome.out.splitlines() == list(map(json.dumps, outcome.json))
    assert [row["can_go_coon_can"] for row in outcome.json] == [True, False, False, True]
    assert outcome.json[1]["melds"] == ["6C 7C JC QC KC", "7S JS QS"]
