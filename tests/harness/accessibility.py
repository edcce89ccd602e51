from playwright.sync_api import Page

from harness.sites import ROOT

_AUDIT = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly: tags, iframes: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def assert_accessible(page: Page) -> None:
    """WCAG 2.2 AA as axe-core checks it, in light and dark, and no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=ROOT / "tests/node_modules/axe-core/axe.min.js")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(_AUDIT)
        assert not violations, f"{page.url}, {scheme}: " + "\n".join(violations)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
