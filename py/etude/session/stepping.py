"""Step through: a recording of one case."""

import sys

from etude.judge.explanations import view_error
from etude.judge.records import Report
from etude.runner.output import Screen
from etude.runner.recording import Recorder
from etude.session.tasks import Request, Session, problem_in


async def record(request: Request, session: Session) -> Report:
    problem = problem_in(request)
    case = problem["cases"][request["case"]]
    program = await session.program(request["code"], problem["setting"])
    report: Report = {"verdict": "done", "headline": "Step through", "summary": case["name"], "cases": []}
    if failure := (await program.observe(await program.load(None), [], None))["load_failure"]:
        return {
            **report,
            "verdict": "error",
            "headline": "Error",
            "error": view_error(failure, program.code, problem),
        }

    recorder = Recorder(program.names)
    screen = Screen(lambda _stream, text: recorder.printed.append(text))
    sys.settrace(recorder.trace)
    try:
        outcome = await program.attempt(case, screen)
    finally:
        sys.settrace(None)
    if outcome["failure"] and not recorder.full:
        report["warning"] = view_error(outcome["failure"], program.code, problem)
    report["recording"] = {
        "steps": recorder.steps,
        "texts": recorder.texts,
        "printed": recorder.printed,
        "note": f"The recording stops after {len(recorder.steps):,} steps; the code went on."
        if recorder.full
        else "",
    }
    return report
