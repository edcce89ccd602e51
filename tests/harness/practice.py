"""A problem page as a learner uses it, by its public names."""

from typing import Self

from playwright.sync_api import FrameLocator, Locator, Page, expect

PATIENCE_MS = 40_000
expect.set_options(timeout=PATIENCE_MS)

# CodeMirror draws only the lines in view, so its text is read and written as the clipboard does it.
PASTE = """(editor, code) => {
  editor.focus();
  const mac = navigator.platform.startsWith("Mac");
  editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: !mac, metaKey: mac, cancelable: true }));
  const paste = new Event("paste", { bubbles: true, cancelable: true });
  editor.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => code } }));
}"""
READ = """(editor) => {
  const mac = navigator.platform.startsWith("Mac");
  editor.focus();
  editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: !mac, metaKey: mac, cancelable: true }));
  let code = "";
  const clipboardData = { clearData() {}, setData: (_type, text) => code = text };
  editor.dispatchEvent(Object.assign(new Event("copy", { bubbles: true, cancelable: true }), { clipboardData }));
  return code;
}"""

# Playwright's own waits poll ever more slowly, which over a whole suite adds minutes.
UNTIL = """(element, [attribute, pattern, patience]) => new Promise((resolve, reject) => {
  const value = () => (attribute ? element.getAttribute(attribute) : element.textContent) ?? "";
  const check = () => new RegExp(pattern).test(value()) && (observer.disconnect(), resolve(value()));
  const observer = new MutationObserver(check);
  observer.observe(element, { attributes: true, childList: true, subtree: true });
  AbortSignal.timeout(patience).onabort = () => reject(new Error(`Still "${value()}"`));
  check();
})"""


class Practice:
    def __init__(self, page: Page, frame: FrameLocator | None = None) -> None:
        self.page = page
        self.root = root = frame or page
        self.status = root.get_by_role("status")
        self.editor = root.get_by_role("textbox", name="Code editor")
        self.output = root.get_by_role("region", name="Output")
        self.results = root.get_by_role("region", name="Results")
        self.input = root.get_by_role("textbox", name="Program input")
        self.alert = root.get_by_role("alert")

    def open(self, url: str) -> Self:
        self.page.goto(url)
        return self.ready()

    def ready(self) -> Self:
        self.status.evaluate(UNTIL, [None, "^Python ready$", PATIENCE_MS])
        return self

    def button(self, name: str) -> Locator:
        return self.root.get_by_role("button", name=name, exact=True)

    def write(self, code: str) -> None:
        self.editor.evaluate(PASTE, code)

    def code(self) -> str:
        return str(self.editor.evaluate(READ))

    def start(self, button: str, code: str | None = None) -> None:
        if code is not None:
            self.write(code)
        self.button(button).click()

    def verdict(self) -> str:
        return str(self.results.evaluate(UNTIL, ["data-verdict", "^(?!pending).", PATIENCE_MS]))

    def run(self, code: str | None = None) -> str:
        self.start("Run", code)
        return self.verdict()

    def submit(self, code: str | None = None) -> str:
        self.start("Submit", code)
        return self.verdict()

    def printed(self) -> str:
        return "".join(self.output.locator(".lines").all_text_contents())

    def marked_line(self) -> str:
        return self.root.locator(".cm-error-line").inner_text()
