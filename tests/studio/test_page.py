"""The studio in a real browser."""

import psutil
from playwright.sync_api import expect

import rulekit
from rulekit.testing import run_scenarios
from tests.studio.running import add_the_rule, choose, has_ended, until_saved
from tests.web.browsing import LIT
from tests.web.serving import eventually

VARIANT = "# Ours.\nrulekit: 1\nvariant_of: pig\nname: Ours\n"


def type_at_the_end(page, text):
    page.get_by_role("textbox", name="The file").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def test_a_house_rule_is_written_read_compared_and_played_with_no_code_typed(
    page_at, browsers, studio
):
    page = page_at()
    page.get_by_role("link", name="Kleine Monster").click()
    choose(
        page, "at least 4 cards", "Except for this player", "Player B", "in place of 4, it is", 3
    )
    add_the_rule(page, "The youngest needs three")
    expect(page.locator(".changes")).to_contain_text("is 3 for Player B, and 4 for anyone else")
    assert [path.name for path in studio.folder.iterdir()] == ["the-youngest-needs-three.yaml"]
    page.get_by_role("button", name="What does it change?").click()
    expect(page.locator(".findings")).to_contain_text("Player B wins more often")
    page.get_by_label("Close the findings").click()
    page.get_by_role("button", name="Play it").click()
    page.get_by_label("Name of Player B").fill("Mia")
    page.get_by_role("button", name="Open the table").dblclick()
    expect(page.get_by_role("img", name="QR code for Mia")).to_be_visible()
    link = page.get_by_role("link", name="Open it here").nth(1).get_attribute("href")
    phone = browsers.seat({"url": link})
    phone.get_by_role("button", name="Rules").click()
    expect(phone.locator("#rules-text")).to_contain_text("changed by The youngest needs three")
    assert phone.request.get(link.partition("/table")[0] + "/studio/static/main.js").status == 404


def test_the_editor_shows_an_error_at_its_line_fixes_it_completes_and_explains(page_at, studio):
    path = studio.folder / "typed.yaml"
    path.write_text(VARIANT)
    page = page_at("file/typed.yaml")
    type_at_the_end(page, '# 🎲\nafter:\n  stop: |\n    say "🎲 {at_stak}"\n    if me')
    page.keyboard.type(".sc")
    page.get_by_role("option", name="score").click()
    page.keyboard.insert_text(" > 50: win me")
    expect(page.locator(".cm-lintRange-error")).to_have_text("at_stak")
    page.locator(".mistakes").get_by_role("button", name="Fix it").dblclick()
    expect(page.locator(".changes")).to_contain_text("If your score is more than 50, you win.")
    page.locator(".cm-line span", has_text="win").hover()
    expect(page.locator(".explanation")).to_contain_text("Ends the game.")
    until_saved(page)
    assert path.read_text().endswith('{at_stake}"\n    if me.score > 50: win me')


def test_a_game_is_stepped_through_and_a_position_is_kept_as_a_scenario(page_at, studio):
    path = studio.folder / "tried.yaml"
    path.write_text("rulekit: 1\nvariant_of: tic-tac-toe\nname: Ours\n")
    page = page_at("file/tried.yaml")
    page.get_by_role("button", name="Table", exact=True).click()
    table = page.frame_locator("iframe")
    table.locator(f'{LIT}[data-thing="board-b2"]').click()
    expect(page.locator(".count")).to_have_text("Move 2 of 2")
    page.get_by_label("Step back").click()
    expect(page.locator(".trace")).to_contain_text("the cell has your mark")
    expect(page.locator(".trace")).to_contain_text("mark[board-b2]: none → Player A")
    page.reload()
    page.get_by_label("Your seat").select_option(index=1)
    expect(table.locator(LIT)).to_have_count(8)
    page.get_by_label("Step forward").click()
    expect(page.locator(".count")).to_have_text("Move 2 of 2")
    page.get_by_role("button", name="Keep as a scenario").click()
    page.get_by_role("button", name="Keep it").dblclick()
    eventually(lambda: page.wait_for_timeout(50) or "place b2" in path.read_text())
    (result,) = run_scenarios(rulekit.load(path))
    assert result.passed and len(result.match.history) == 2


def test_another_editors_change_is_shown_and_in_a_conflict_both_texts_are_kept(page_at, studio):
    path = studio.folder / "shared.yaml"
    path.write_text(VARIANT)
    page = page_at("file/shared.yaml")
    until_saved(page)
    path.write_text(f"{VARIANT}options: [broken\n")
    expect(page.locator(".mistakes .error")).to_be_visible()
    page.context.set_offline(True)
    type_at_the_end(page, "# mine")
    path.write_text(f"{VARIANT}# theirs\n")
    page.context.set_offline(False)
    page.get_by_role("button", name="Keep mine").dblclick()
    until_saved(page)
    assert path.read_text().endswith("# mine")
    assert (studio.folder / "shared-copy.yaml").read_text().endswith("# theirs\n")


def test_a_link_to_a_file_that_has_gone_makes_no_file(page_at, studio):
    page = page_at("file/gone.yaml")
    expect(page.get_by_role("alert")).to_have_text("There is no file gone.yaml.")
    page.get_by_role("link", name="All games and files").click()
    expect(page.get_by_role("link", name="Kleine Monster").last).to_be_visible()
    assert not (studio.folder / "gone.yaml").exists()


def test_a_killed_server_and_a_reload_lose_nothing_and_a_text_box_has_the_same_errors(
    page_at, studio
):
    path = studio.folder / "killed.yaml"
    path.write_text(VARIANT)
    page, link = page_at("file/killed.yaml"), studio.link
    expect(page.locator(".sentence").first).to_be_visible()
    workers = psutil.Process(studio.process.pid).children()
    studio.kill()
    type_at_the_end(page, "options: {targe: 9}\nafter: {stop: me.scoer += 1}\n")
    expect(page.locator(".banner")).to_contain_text("kept in this browser")
    page.goto("about:blank")
    eventually(lambda: workers and all(map(has_ended, workers)))
    studio.start()
    # As where Node was missing.
    page.route(
        "**/api/setting",
        lambda route: route.fulfill(json={"folder": str(studio.folder), "has_editor": False}),
    )
    page.goto(f"{link}#file/killed.yaml")
    until_saved(page)
    assert page.locator("textarea").input_value() == path.read_text() != VARIANT
    page.locator(".mistakes .error").get_by_role("button", name="Fix it").click()
    eventually(lambda: page.wait_for_timeout(50) or "me.score += 1" in path.read_text())


def test_a_form_warns_of_a_fault_and_even_the_first_rule_is_undone_after_a_reload(page_at, studio):
    page = page_at("new/pig")
    choose(page, "amount at stake to 0", "Change this number", 1)
    expect(page.locator(".forms")).to_contain_text("true that “one point is never at stake”")
    add_the_rule(page, "One left")
    page.reload()
    page.locator(".mistakes").get_by_role("button", name="Fix it").click()
    path = studio.folder / "one-left.yaml"
    eventually(lambda: page.wait_for_timeout(50) or "invariants.one point" in path.read_text())
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    until_saved(page)
    assert path.read_text() == "rulekit: 1\nvariant_of: pig\nname: One left\n"


def test_a_second_tab_keeps_its_unsaved_text_through_a_reload(page_at, studio):
    path = studio.folder / "twice.yaml"
    path.write_text(VARIANT)
    first = page_at("file/twice.yaml")
    second = first.context.new_page()
    second.goto(first.url)
    until_saved(second)
    second.route("**/api/save", lambda route: route.abort())
    type_at_the_end(second, "# second")
    type_at_the_end(first, "# first")
    eventually(lambda: first.wait_for_timeout(50) or "# first" in path.read_text())
    until_saved(first)
    second.reload()
    second.get_by_role("button", name="Take the other").click()
    until_saved(second)
    assert (studio.folder / "twice-copy.yaml").read_text().endswith("# second")
