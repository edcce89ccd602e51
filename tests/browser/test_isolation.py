import json

import pytest
from playwright.sync_api import expect

from harness.escapes import reach_out
from harness.sites import SOLUTION

# Takes the worker's port on its next use, and sends what it likes.
FORGE = """
from pyodide.code import run_js
run_js('''
const send = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function () {{ {sending} }};
''')
print("go")
"""


def test_learner_code_reaches_neither_storage_nor_the_network(practice, host):
    host.files["secret.js"] = b"export {}"
    practice.run(reach_out(host))
    *attempts, origin = practice.printed().splitlines()
    assert [line.split()[1] for line in attempts] == ["refused"] * 10
    assert origin == "null"
    assert "secret.js" not in host.requests


def result(report):
    return f"send.call(this, {{ kind: 'result', json: JSON.stringify({json.dumps(report)}) }})"


@pytest.mark.parametrize(
    "sending",
    [
        "send.call(this, null)",
        "send.call(this, { kind: 'result', json: 'not JSON' })",
        "send.call(this, { kind: 'output', chunks: 7 })",
        "send.call(this, { kind: 'fetch', asset: '../../secret' })",
        "for (;;) send.call(this, { kind: 'activity', text: 'x' })",
        result({"verdict": "onload", "cases": []}),
        result({"verdict": "failed", "cases": [None]}),
    ],
)
def test_nonsense_from_the_worker_is_an_error_and_the_next_run_works(flagship, sending):
    assert flagship.run(FORGE.format(sending=sending)) == "error"
    assert flagship.run(SOLUTION) == "passed"


def test_a_forged_report_is_shown_as_text(flagship):
    markup = "<img src=x onerror=alert(1)>"
    error = {"explanation": markup, "traceback": markup, "line": markup}
    report = {"verdict": "error", "headline": markup, "summary": markup, "cases": [], "error": error}
    flagship.run(FORGE.format(sending=result(report)))
    expect(flagship.results).to_contain_text(markup)
    expect(flagship.page.locator(".console img")).to_have_count(0)
