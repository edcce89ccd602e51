import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from harness.practice import Practice
from harness.sites import FLAGSHIP, ROOT, SLUG, SOLUTION, STARTER

DRAFT_KEY = f"etude:feature-scaling::draft:{SLUG}"


@pytest.fixture
def tab(page, host):
    """A page that need not wait for Python."""
    page.goto(host.url + FLAGSHIP)
    return Practice(page)


def another_tab(practice, url=None):
    page = practice.page.context.new_page()
    page.goto(url or practice.page.url)
    return Practice(page)


def download(practice, button):
    with practice.page.expect_download() as started:
        practice.button(button).click()
    return started.value.path()


def import_file(practice, content, folder):
    (folder / "work.json").write_bytes(content)
    practice.button("My work").click()
    with practice.page.expect_file_chooser() as chooser:
        practice.button("Import a download").click()
    chooser.value.set_files(folder / "work.json")


def work_file(**changes):
    records = {f"draft:{SLUG}": {"version": 1, "code": "imported = 1", "at": 1}}
    work = {"format": "etude-work", "version": 1, "course": "feature-scaling", "records": records}
    return json.dumps(work | changes).encode()


def test_the_draft_and_solved_state_survive_a_reload(tab):
    assert tab.submit(SOLUTION) == "passed"
    assert tab.submit("# a later, worse try") == "error"
    tab.page.reload()
    assert tab.code() == "# a later, worse try"
    expect(tab.page.get_by_text("Solved", exact=True)).to_be_visible()


def test_typing_and_closing_at_once_loses_nothing(tab):
    context, url = tab.page.context, tab.page.url
    tab.write("x")
    tab.page.keyboard.type(" = 42")
    tab.page.close()
    (page := context.new_page()).goto(url)
    assert Practice(page).code() == "x = 42"


def test_a_second_tab_follows_the_first(tab):
    second = another_tab(tab)
    tab.write("newer = 1")
    expect(second.editor).to_have_text("newer = 1")


def test_a_stale_tab_never_overwrites_newer_work(tab):
    tab.write("older = 1")
    # A write from this same page raises no storage event, like one that a frozen tab has missed.
    newer = json.dumps({"version": 1, "code": "newer = 2", "at": 2})
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [DRAFT_KEY, newer])
    tab.page.keyboard.type("0")
    expect(tab.alert).to_contain_text("Another tab had newer work")
    assert tab.code() == "newer = 2"
    assert tab.page.evaluate("key => localStorage[key]", DRAFT_KEY) == newer
    tab.button("History").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("older = 10")


def test_full_storage_says_so_and_the_download_has_the_work(tab):
    tab.write("small = 1")
    tab.page.evaluate("""() => {
      for (let size = 2 ** 22, n = 0; size >= 1;) {
        try { localStorage.setItem(`filler${n++}`, "x".repeat(size)) } catch { size /= 2 }
      }
    }""")
    tab.write(SOLUTION)
    expect(tab.alert).to_contain_text("storage is full")
    work = json.loads(download(tab, "Download my work").read_text())
    assert work["records"][f"draft:{SLUG}"]["code"] == SOLUTION


@pytest.mark.parametrize(
    "stored", ['{"version":1,"code":"cut sho', '{"version":99,"code":"from the future"}']
)
def test_what_cannot_be_read_is_reported_and_never_overwritten(tab, stored):
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [DRAFT_KEY, stored])
    tab.page.reload()
    expect(tab.alert).to_contain_text("could not be read")
    tab.write("fresh = 1")
    assert json.loads(download(tab, "Download my work").read_text())["unreadable"] == {
        f"draft:{SLUG}": stored
    }
    tab.page.reload()
    assert tab.code() == "fresh = 1"
    assert tab.page.evaluate("key => localStorage[key]", DRAFT_KEY) == stored


def test_a_cross_site_frame_with_storage_blocked_runs_and_offers_a_download(page, host, serve):
    frame = f'<iframe src="{host.url}{FLAGSHIP}?embed" width=1200 height=700></iframe>'
    page.add_init_script("""for (const name of ["localStorage", "caches"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } });
    }""")
    page.goto(serve({"index.html": frame.encode()}, name="localhost").url + "index.html")
    practice = Practice(page, page.frame_locator("iframe"))
    expect(practice.alert).to_contain_text("not being saved")
    assert practice.submit(SOLUTION) == "passed"
    work = json.loads(download(practice, "Download my work").read_text())
    assert work["records"][f"progress:{SLUG}"]["accepted"] == SOLUTION


def test_two_courses_on_one_origin_keep_apart(page, serve, small_site):
    other = {path: body.replace(b'"id": "words"', b'"id": "words-2"') for path, body in small_site.items()}
    host = serve(small_site | {f"other/{path}": body for path, body in other.items()})
    page.goto(host.url + "problems/count-words/index.html")
    (first := Practice(page)).write("mine = 1")
    second = another_tab(first, host.url + "other/problems/count-words/index.html")
    assert second.code().startswith("def count_words")
    for button in ("My work", "Clear my work from this computer", "Yes, clear it"):
        second.button(button).click()
    page.reload()
    assert first.code() == "mine = 1"


def test_reset_can_be_undone_at_once_or_after_a_reload(tab):
    tab.write("precious = 1")
    tab.button("Reset").click()
    assert tab.code() == STARTER
    tab.button("Undo").click()
    assert tab.code() == "precious = 1"
    tab.button("Reset").click()
    tab.page.reload()
    tab.button("History").click()
    tab.button("Restore").click()
    assert tab.code() == "precious = 1"


def test_a_recent_submission_can_be_restored_and_asks_for_persistent_storage(tab):
    tab.page.evaluate("() => { navigator.storage.persist = async () => window.askedToPersist = true }")
    tab.submit(SOLUTION)
    tab.submit("broken = (")
    tab.button("History").click()
    tab.page.get_by_role("listitem").filter(has_text="Accepted").get_by_role("button", name="Restore").click()
    assert tab.code() == SOLUTION
    assert tab.page.evaluate("window.askedToPersist")


def test_one_file_carries_the_work_to_another_device_and_importing_can_be_undone(tab, new_page, tmp_path):
    code = SOLUTION + "print('this must not run é')\n"
    tab.submit(code)
    tab.button("My work").click()
    tab.page.get_by_label("Name", exact=True).fill("Learner One")
    tab.page.get_by_label("Student ID").fill("007")
    content = download(tab, "Download all my work").read_bytes()

    device = Practice(new_page()).open(tab.page.url)
    device.write("already = 'here'")
    import_file(device, b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"), tmp_path)
    expect(device.page.get_by_text("Solved", exact=True)).to_be_visible()
    assert device.code() == code
    assert device.printed() == ""
    assert device.results.get_attribute("data-verdict") is None
    device.button("Undo").click()
    assert device.code() == "already = 'here'"
    expect(device.page.get_by_text("Solved", exact=True)).to_be_hidden()


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(tab, tmp_path):
    tab.write("kept = 1")
    for content, cause in [
        (work_file()[:-9], "damaged"),
        (b"[1, 2]", "not a file from"),
        (work_file(course="chemistry"), "another course, “chemistry”"),
        (work_file(version=2), "newer release"),
        (work_file(records={f"draft:{SLUG}": {"version": 1, "code": 5}}), "is damaged"),
        (b" " * 20_000_001, "larger than 20 MB"),
    ]:
        import_file(tab, content, tmp_path)
        expect(tab.page.get_by_role("dialog")).to_contain_text(cause)
        tab.button("Close").click()
    assert tab.code() == "kept = 1"


def test_a_problem_downloads_as_a_script_for_desktop_python(tab, tmp_path):
    top = "from __future__ import annotations\nimport micropip\nawait micropip.install('numpy')\nrandom = None\n"
    tab.write(top + STARTER)
    tab.button("History").click()
    script = download(tab, "Download as .py")
    result = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True, cwd=tmp_path)
    assert result.stderr == ""
    assert "[231.9, 54.8, 1.64] -> 613.9" in result.stdout


def test_clearing_leaves_nothing_on_a_shared_computer(tab):
    tab.submit(SOLUTION)
    second = another_tab(tab)
    tab.button("My work").click()
    tab.button("Clear my work from this computer").click()
    with tab.page.expect_event("load"):
        tab.button("Yes, clear it").click()
    assert tab.code() == STARTER
    expect(second.editor).to_contain_text("Standardise each column")
    assert tab.page.evaluate("localStorage.length") == 0


def test_what_the_first_release_stored_opens_whole(page, serve, small_site, tmp_path):
    stored = (ROOT / "tests/stored/work-1.json").read_bytes()
    records = json.loads(stored)["records"]
    page.goto(serve(small_site).url + "problems/count-words/index.html")
    import_file(tab := Practice(page), stored, tmp_path)
    expect(tab.editor).to_have_text("draft = 'é'")
    kept = page.evaluate("({ ...localStorage })")
    assert {key.removeprefix("etude:words::"): json.loads(text) for key, text in kept.items()} == records
