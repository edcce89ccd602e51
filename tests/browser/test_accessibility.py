import pytest
from playwright.sync_api import expect

from harness.accessibility import assert_accessible
from harness.practice import Practice
from harness.sites import SOLUTION, bundled_site


def test_no_page_has_a_violation(page, host):
    for path in [path for path in bundled_site() if path.endswith(".html") and "problems/" not in path]:
        page.goto(host.url + path)
        assert_accessible(page)


def test_no_state_of_the_problem_page_has_a_violation(practice):
    page = practice.page
    practice.run(SOLUTION.replace("return w, b", "print(1)\n    return w, b + 1 / (steps - 1)"))
    assert_accessible(page)
    practice.submit(SOLUTION)
    practice.button("Reset").click()
    practice.start("Run", "input('Name? ')")
    expect(practice.input).to_be_visible()
    assert_accessible(page)
    for dialog in ("History", "My work"):
        practice.button(dialog).click()
        assert_accessible(page)
        page.keyboard.press("Escape")
    page.set_viewport_size({"width": 390, "height": 780})
    for tab in ("Problem", "Code", "Results"):
        page.get_by_role("tab", name=tab).click()
        assert_accessible(page)


def tab_to(page, locator, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if locator.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reached {locator}")


def test_a_problem_can_be_found_and_solved_by_keyboard_alone(page, host):
    practice, keyboard = Practice(page), page.keyboard
    page.goto(host.url + "index.html")
    tab_to(page, page.get_by_role("link", name="Standardise, Descend").first)
    keyboard.press("Enter")
    expect(practice.editor).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    tab_to(page, practice.button("Skip to the editor"), "Shift+Tab")
    keyboard.press("Enter")
    keyboard.press("ControlOrMeta+a")
    keyboard.insert_text(SOLUTION)
    keyboard.press("Escape")
    tab_to(page, practice.button("Submit"), "Shift+Tab")
    keyboard.press("Space")
    expect(practice.results.locator("[aria-live=polite]")).to_contain_text("Accepted")
    tab_to(page, practice.button("My work"), "Shift+Tab")
    keyboard.press("Enter")
    tab_to(page, practice.button("Download all my work"))
    keyboard.press("Escape")
    expect(practice.button("My work")).to_be_focused()


def test_outcomes_are_told_in_words_and_not_by_colour(flagship):
    flagship.run(SOLUTION.replace("return w, b", "return w, b + (steps == 1)"))
    assert flagship.results.locator(".outcome").all_inner_texts() == ["Passed", "Failed"]
    expect(flagship.results.locator("mark").first).to_have_css("text-decoration-line", "underline")
