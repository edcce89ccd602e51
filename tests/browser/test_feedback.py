import re
import shutil

from playwright.sync_api import expect

from harness.accessibility import assert_accessible
from harness.sites import SMALL_COURSE, SOLUTION, STARTER, build_site, unpacked
from solutions.mistaken import source


def mistakes(practice):
    return practice.results.locator("[data-mistake]").evaluate_all(
        "all => all.map((one) => one.dataset.mistake)"
    )


def test_mistakes_are_named_under_run_and_submit(flagship):
    assert flagship.run(source("numpy", {"bias-wrong-sign": 0})) == "failed"
    assert mistakes(flagship) == ["bias-wrong-sign"]
    assert flagship.submit(source("loops", {"sample-deviation": 0, "missing-factor-two": 0})) == "failed"
    assert mistakes(flagship) == ["sample-deviation", "missing-factor-two"]
    expect(flagship.results).to_contain_text("Scaling: The deviation divides by n − 1")
    flagship.submit(source("numpy", {"no-scaling": 0}))
    assert mistakes(flagship) == ["no-scaling"]
    flagship.run(source("loops", {"printed-not-returned": 0}))
    assert mistakes(flagship) == ["printed-not-returned"]


def test_syntax_errors_are_underlined_while_typing(flagship):
    underline = flagship.page.locator(".cm-lintRange-error")
    flagship.write("total = 1")
    flagship.page.keyboard.type(" +* 2")
    expect(underline).to_have_text("*")
    flagship.write("total = 1 + 2")
    expect(underline).to_have_count(0)


def test_hints_come_one_at_a_time_and_then_the_solution(practice):
    page = practice.page
    hints, solution = page.locator(".hints > li:visible"), page.get_by_text("Show the worked solution")
    for shown in range(5):
        expect(hints).to_have_count(shown)
        expect(solution).to_be_hidden()
        practice.button(f"Show hint {shown + 1} of 5").click()
        expect(hints.last).to_be_focused()
    page.reload()
    expect(hints).to_have_count(5)
    solution.click()
    expect(page.locator(".solution")).to_contain_text("def gradient")
    assert_accessible(page)


def test_the_solution_is_offered_once_accepted(practice):
    practice.submit(SOLUTION)
    expect(practice.page.get_by_text("Show the worked solution")).to_be_visible()


def test_a_withheld_solution_is_nowhere_in_the_site(tmp_path, small_site):
    course = shutil.copytree(SMALL_COURSE, tmp_path / "course")
    with (course / "course.toml").open("a") as settings:
        settings.write("show_solutions = false\n")
    assert any(b"counts" in content for content in unpacked(small_site, "count-words"))
    assert not any(b"counts" in content for content in unpacked(build_site(course), "count-words"))


def test_plot_draws_labelled_series_in_output_between_the_prints(flagship):
    flagship.run("""
print("before")
plot({"raw": [1, 1e9, 1e300, float("inf"), float("nan")], "<b>scaled": [9, 3, 1, 0.1, 0]}, log_y=True, y_label="loss")
print("between")
plot(range(100_000), [n % 997 for n in range(100_000)], scatter=True)
plot([float("nan")])
plot([-1e299, 1e299, 1.7e308])
""")
    charts = flagship.output.get_by_role("img")
    expect(charts).to_have_count(4)
    expect(charts.first).to_have_accessible_name(re.compile("loss against index. raw has 2 points"))
    expect(flagship.output).to_contain_text(
        re.compile("before.*<b>scaled.*log scale.*Left out: 4.*between.*Thinned", re.S)
    )
    assert 2000 < charts.nth(1).locator("circle, path").count() < 2500
    assert_accessible(flagship.page)


def test_the_picture_shows_the_learners_own_descent(flagship):
    assert flagship.run(source("loops", {"wrong-sign": 0})) == "failed"
    charts = flagship.results.get_by_role("img")
    expect(charts).to_have_count(2)
    name = charts.first.get_attribute("aria-label")
    ends = dict(re.findall(r"(yours|reference|raw features) has 12 points, from \S+ to (\S+);", name))
    assert float(ends["reference"]) < float(ends["raw features"]) < float(ends["yours"])
    expect(charts.last).to_have_accessible_name(re.compile("predicted price against actual price"))
    assert_accessible(flagship.page)


def test_the_picture_neither_delays_nor_changes_the_verdict(flagship):
    stuck = "    if len(X) == 40 and steps == 32: sum(range(10**12))\n    d = len(X[0])"
    assert flagship.submit(SOLUTION.replace("    d = len(X[0])", stuck)) == "passed"
    expect(flagship.status).to_have_text("Running…")
    assert flagship.ready().verdict() == "passed"
    expect(flagship.results.get_by_role("img")).to_have_count(0)


def test_the_experiment_leaves_the_draft_alone(flagship):
    for code, words in [
        (STARTER, "Finish fit_standardised"),
        ("def (", "Finish"),
        (SOLUTION, "Your function, lr 0.1"),
    ]:
        flagship.start("Try the experiment", code)
        assert flagship.verdict() == "done"
        assert words in flagship.printed()
        expect(flagship.output.get_by_role("img")).to_be_visible()
        assert flagship.code() == code
    expect(flagship.output).to_contain_text("yours, lr 0.1")


def test_stepping_moves_back_and_forth_with_the_line_and_variables(flagship):
    page = flagship.page
    flagship.write(
        "def fit_standardised(X, y, lr, steps):\n    n = len(X)\n"
        "    print(n)\n    half = [t / 2 for t in y]\n    return n / 0"
    )
    page.locator(".statement").get_by_role("button", name="Step through").last.click()
    assert flagship.verdict() == "done"
    marked, variables = page.locator(".cm-step-line"), page.locator(".stepper dl")
    expect(marked).to_have_text("n = len(X)")
    flagship.button("Forward").click()
    expect(variables.locator("mark")).to_have_text("4")
    assert flagship.printed() == ""
    page.get_by_role("slider", name="Step").press("End")
    expect(flagship.results).to_contain_text("5 of 5")
    expect(flagship.results).to_contain_text("raises ZeroDivisionError")
    expect(variables).to_contain_text("[2.5, 4.5, 4.0, 6.5]")
    assert flagship.printed() == "4\n"
    assert_accessible(page)
    for _ in range(2):
        flagship.button("Back").click()
    expect(marked).to_contain_text("half =")
    expect(variables).not_to_contain_text("half")


def test_a_recording_is_capped_and_says_so(flagship):
    flagship.write("def fit_standardised(X, y, lr, steps):\n    while True:\n        steps += 1")
    flagship.page.locator(".statement").get_by_role("button", name="Step through").first.click()
    assert flagship.verdict() == "done"
    expect(flagship.results).to_contain_text("The recording stops after 2,000 steps")
