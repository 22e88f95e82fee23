"""The table in Chromium."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

import cooncan
import milesolver
from _cardtable.games import package_of
from tests.web.tables import SEED, chromium
from tests.web.test_words import WORDS

PHONE, DESK = {"width": 390, "height": 664}, {"width": 1280, "height": 800}
CAN_ACT = "#actions .action:enabled, .pick:enabled"
READ_LAYOUTS = """layouts => layouts.map(layout =>
    [...layout.children].map(fan => [...fan.children].map(card => card.src.slice(-6, -4))))"""
SLIPS = re.compile(r"undefined|null|NaN|false|[{}]|\[object")

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a page with a profile of its own. No page may raise an error, or ask anything of another site."""
    contexts, faults = [], []

    def visit(url=server.url, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("request", lambda request: server.url in request.url or faults.append(request.url))
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def sit_down(page, name, preset=None, seating=None, *opponents):
    page.fill("[name=player]", name)
    if preset:
        page.select_option("[name=preset]", preset)
        page.select_option("[name=seating]", seating)
    for place, opponent in enumerate(opponents):
        page.locator("[name=opponent]").nth(place).select_option(opponent)
    page.click("#sit")
    page.wait_for_selector(".hand")
    return page.url.partition("#seat=")[2]


def click_move(page, view, move, language="en"):
    """Makes this move, as a person would."""
    actions = page.locator("#actions .action")
    page.wait_for_selector(CAN_ACT)
    with page.expect_response("**/api/moves") as sent:
        if isinstance(view, milesolver.View):
            if view.phase == "play":
                page.click(f"#card-{view.hand.index(move.card)}")
            offered = [one for one in view.legal_moves() if view.phase != "play" or one.card == move.card]
            assert page.evaluate("document.querySelector('#actions').getBoundingClientRect().bottom <= innerHeight")
            actions.nth(offered.index(move)).click()
        elif move.kind == "give":
            page.click(f"#card-{move.card}")
        elif move.melds not in ((), view.melds[view.seat]) and move.kind != "out":
            for card in view.hand & cooncan.CardSet([card for meld in move.melds for card in meld]):
                page.click(f"#card-{card}")
            shown = page.eval_on_selector_all(".layout", READ_LAYOUTS)
            page.locator(".layout").nth(shown.index([[*map(str, meld)] for meld in move.melds])).click()
            ways = [one for one in view.legal_moves() if (one.melds, one.card) == (move.melds, move.card)]
            if move.card:
                page.click(f"#card-{move.card}")
            if len(ways) > 1:
                actions.nth(ways.index(move)).click()
        else:
            forces = [one for one in view.legal_moves() if one.kind == "force"]
            label = WORDS[language][f"moves.cooncan.{move.kind}"].partition("{")[0]
            actions.filter(has_text=label).nth(forces.index(move) if move in forces else 0).click()
    made = type(move).parse(sent.value.request.post_data_json["move"])
    assert (sent.value.status, made.kind) == (204, move.kind)
    assert made == move or move.kind == "out"


def assert_sound(page):
    assert not SLIPS.search(page.inner_text("body"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def click_deal(page, server, token, language, level):
    """Plays a deal to its end, with a hint at the first choice."""
    hinted = False
    while not (view := server.turn(token)[1]).is_over:
        if not hinted and len(view.legal_moves()) > 1:
            page.click("#hint")
            expect(page.locator(".advice b").first).to_contain_text("%")
            expect(page.locator(".advice li").first).to_be_visible()
            hinted = True
        assert_sound(page)
        click_move(page, view, package_of(view.rules).bot(level, len(view.history))(view), language)
    expect(page.locator("#next")).to_be_visible()
    assert page.inner_text("#prompt").startswith(page.locator("#log p").last.inner_text())
    assert page.locator(".shown img").count() == sum(view.hand_sizes) - len(view.hand)


@pytest.mark.parametrize(
    ("preset", "seating", "language", "size", "deals"),
    [
        ("standard", "2", "en", DESK, 2),
        ("mexican", "3", "es", PHONE, 2),
        ("mille_bornes", "2+2", "fr", PHONE, 2),
        ("asmodee", "4", "en", PHONE, 1),
    ],
    ids=str,
)
def test_an_evening_by_clicks(preset, seating, language, size, deals, server, visit):
    page, words = visit(viewport=size, locale=language), WORDS[language]
    token = sit_down(page, "Ana", preset, seating)
    expect(page.locator("h1")).to_have_text(words[f"presets.{preset}"])
    page.click("#rules")
    assert page.locator("dialog li").count() > 5
    assert_sound(page)
    page.click("#close")
    for deal in range(deals):
        if deal:
            with page.expect_response("**/api/deals"):
                page.click("#next")
        click_deal(page, server, token, language, "beginner")
    log = page.locator("#log p").all_inner_texts()
    page.reload()
    expect(page.locator("#log p")).to_have_text(log)
    page.click("#sheet")
    expect(page.locator("dialog table").first.locator("tr")).to_have_count(deals + 2)
    assert_sound(page)
    page.click("#close")

    page.click("#review")
    expect(page.locator("figure")).to_be_visible()
    decisions = server.ask(token, "review")["decisions"]
    faults = [one for one in decisions if one["grade"] not in ("best", "good")]
    assert (page.locator("circle").count(), page.locator(".faults button").count()) == (len(decisions), len(faults))
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_text("utf-8") == server.ask(token, "record")
    (page.locator(".faults button") if faults else page.locator("circle")).last.click()
    expect(page.locator(".detail .advice").nth(1 if faults else 0)).to_contain_text(
        words["coach.better" if faults else "coach.played"][:4]
    )
    assert_sound(page)
    with page.expect_navigation():
        page.click("#again")
    page.wait_for_selector(".pick:enabled, #hint")
    again = server.table(page.url.partition("#seat=")[2])
    assert len(again["view"]["history"]) + 1 == (faults or decisions)[-1]["number"]


def test_two_browsers_share_a_game_across_a_restart(server, visit):
    names, pages = ["<img src=x onerror=alert(1)>"[:24], "<b>Bo</b> & 李"], [visit()]
    sit_down(pages[0], names[0], "standard", "2", "friend")
    invitation = pages[0].get_by_label("Send this link").input_value()
    pages.append(visit(invitation))
    expect(pages[1].locator("#invited")).to_have_text(f"{names[0]} invites you to play Conquian.")
    sit_down(pages[1], names[1])
    state, player = cooncan.State.deal(SEED), cooncan.bot("greedy")
    while not state.is_over:
        if len(state.history) == 5:
            expect(pages[state.to_move]).to_have_title("● Your turn · Conquian")
            expect(pages[1 - state.to_move]).to_have_title("Conquian")
            server.kill()
            expect(pages[0].get_by_role("alert")).to_have_text("The server cannot be reached.")
            server.start()
            expect(pages[0].get_by_role("alert")).to_be_hidden()
            closed, pages[1] = pages[1], pages[1].context.new_page()
            closed.close()
            pages[1].goto(invitation)
        move = player(state.view())
        click_move(pages[state.to_move], state.view(), move)
        assert not pages[state.to_move].locator("#hint").count()
        state = state.play(move)
    for seat, page in enumerate(pages):
        expect(page.locator("#prompt")).to_have_text(f"{names[state.winner]} went out, and wins.")
        expect(page.locator(".name bdi")).to_have_text([names[1 - seat], names[seat]])

    late = visit(invitation)
    expect(late.get_by_role("alert")).to_contain_text("has been used")
    pages[0].click("#settings")
    pages[0].get_by_role("button", name="again").click()
    late.goto(pages[0].get_by_label("Send this link").input_value())
    sit_down(late, "Bo")
    expect(pages[1].get_by_role("alert")).to_contain_text("opens no seat")


def test_a_browser_lists_its_games_and_keeps_its_choices(server, visit):
    page = visit(locale="de")
    token = sit_down(page, "Ana", "standard", "2", "expert")
    page.click("#settings")
    page.select_option("[name=deck]", "spanish")
    expect(page.locator(".hand img").first).to_have_attribute("src", re.compile("spanish"))
    with page.expect_navigation():
        page.select_option("[name=language]", "fr")
    page.get_by_role("link", name="Parties").click()
    expect(page.locator(".own")).to_contain_text("Maître")
    page.click(".own a")
    expect(page.locator(".hand img").first).to_have_attribute("src", re.compile("spanish"))
    assert page.url.endswith(token)


def test_a_card_that_cannot_be_played_says_why(server, visit):
    page = visit(f"{server.url}#seat={server.new_game('dujardin', '2', 'friend')}")
    view = milesolver.State.deal(SEED, milesolver.dujardin()).view()
    playable = [any(move.kind == "play" and move.card == card for move in view.legal_moves()) for card in view.hand]
    expect(page.locator(".dimmed")).to_have_count(playable.count(False))
    assert str(view.hand[0]) == "gas"
    page.click("#card-0")
    expect(page.locator("#prompt")).to_have_text("Your car does not have the hazard that this mends.")


def test_an_only_move_is_made_unasked_but_not_a_response_that_a_friend_waits_for(server, visit):
    host, state = server.new_game("dujardin", "2", "friend"), milesolver.State.deal(SEED, milesolver.dujardin())
    tokens = [host, server.join(host, "Bo")]
    while len(state.legal_moves()) > 1:
        move = milesolver.bot("greedy")(state.view())
        server.move(tokens[state.to_move], move, len(state.history))
        state = state.play(move)
    assert state.phase == "respond"
    page = visit(f"{server.url}#seat={tokens[state.to_move]}")
    page.click("#settings")
    with page.expect_response("**/api/table"):
        page.check("[name=only_move]")
    with page.expect_response("**/api/table"):
        page.click("#close")
    assert len(server.table(host)["view"]["history"]) == len(state.history)

    token = server.new_game("standard", "2", "greedy")
    page.goto(f"{server.url}#seat={token}")
    while len((view := server.turn(token)[1]).legal_moves()) > 1:
        click_move(page, view, view.legal_moves()[-1])
    server.until(token, "table", lambda table: len(table["view"]["history"]) > len(view.history))


def test_the_keyboard_alone_plays(server, visit):
    page = visit()
    expect(page.get_by_label("Your name")).to_be_focused()
    for key in ("A", "Tab", "ArrowDown", "ArrowDown", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    hand = milesolver.State.deal(SEED, milesolver.mille_bornes()).hands[0]
    expect(page.locator("#card-0")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    while page.evaluate("document.activeElement.textContent") != "Discard":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#log p").first).to_have_text(re.compile(f"A discarded {str(hand[1]).replace('_', ' ')}", re.I))
    expect(page.locator(":focus")).to_be_enabled()
