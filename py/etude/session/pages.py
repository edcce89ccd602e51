"""Runs a course's own code for a page: an interactive page's `render`, or a figure in Markdown."""

from json import loads
from typing import Any

from etude.runner import panels
from etude.runner.output import Screen
from etude.runner.program import Program
from etude.session.tasks import Request, Session

PAGE_SECONDS = 10

# A slider asks many times a second, so the page's code stays loaded.
_loaded: dict[str, Program] = {}


async def render(request: Request, session: Session) -> dict[str, Any]:
    """With `controls`, calls the code's `render`. Without, runs the code from the top."""
    page, controls = request["page"], request.get("controls")
    program = _loaded.get(page) if controls is not None else None
    is_new = program is None or not session.is_current(program)
    if program is None or is_new:
        program = await session.program(loads(page)["code"], loads(page)["setting"])
        program.names |= {"panel": panels.panel, "facts": panels.facts}
    _loaded.clear()
    panels.shown.clear()
    screen = Screen(
        lambda _stream, text: panels.add({"text": text}), lambda chart: panels.add({"chart": chart})
    )
    with program.turn("The page's code", PAGE_SECONDS, screen) as outcome:
        if is_new:
            await program.execute("page")
        if controls is not None:
            program.namespace["render"](**controls)
            _loaded[page] = program
    return {"panels": panels.shown, "failure": outcome["failure"]}
