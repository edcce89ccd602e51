"""Run, Submit, and what happens while the learner types."""

from json import loads

from etude.judge.explanations import DIVERGENCE, view_divergence, view_error
from etude.judge.records import Problem, Report
from etude.judge.report import Judgement
from etude.runner.divergence import find_divergence
from etude.runner.output import Screen
from etude.runner.program import Program, syntax_failure
from etude.runner.records import Failure
from etude.session.tasks import Request, Session


async def prepare(request: Request, session: Session) -> dict[str, object]:
    """Check the syntax and import the draft's packages. It runs none of the draft, so Python stays clean."""
    problem: Problem = loads(request["problem"])
    code = request["code"]
    modules = session.modules_for(problem["setting"], code)
    # A Run queues behind this task, which must therefore never wait for a download.
    wanted = [asset for asset in session.imports.assets_for(modules) if asset not in request["loaded"]]
    if not wanted:
        (await session.surroundings(problem["setting"], code)).names()
    failure = syntax_failure(code)
    return {"error": failure and view_error(failure, code, problem), "wanted": wanted}


async def run(request: Request, session: Session) -> Report:
    problem: Problem = loads(request["problem"])
    screen = Screen(session.host)
    examples = [index for index, case in enumerate(problem["cases"]) if case["example"]]
    program = await session.program(request["code"], problem["setting"])
    failure = await program.run_script(screen, request["answers"])
    printed_at = screen.non_finite_line
    judgement = await _judge(program, problem, failure, examples, screen)
    report = judgement.run_report()
    if printed_at:
        lead = f"This line printed inf or nan. Unless you meant it to, the numbers overflowed. {DIVERGENCE}"
        report["warning"] = view_divergence(lead, printed_at, problem)
    return report


async def run_case(request: Request, session: Session) -> Report:
    problem: Problem = loads(request["problem"])
    screen = Screen(session.host)
    program = await session.program(request["code"], problem["setting"])
    judgement = await _judge(program, problem, await program.load(screen), [request["case"]], screen)
    return judgement.run_report()


async def submit(request: Request, session: Session) -> Report:
    problem: Problem = loads(request["problem"])
    screen = Screen(session.host)
    everything = list(range(len(problem["cases"])))
    program = await session.program(request["code"], problem["setting"])
    judgement = await _judge(program, problem, await program.load(screen), everything, None)
    if (index := judgement.first_failing) is not None:
        screen.heading = f"Printed during “{problem['cases'][index]['name']}”"
        screen.write("out", judgement.outcomes[index]["output"])
    return judgement.submit_report()


async def _judge(
    program: Program, problem: Problem, failure: Failure | None, indices: list[int], screen: Screen | None
) -> Judgement:
    observation = await program.observe(failure, [problem["cases"][index] for index in indices], screen)
    judgement = Judgement(problem, program.code, indices, observation)
    if (index := judgement.diverged()) is not None:
        judgement.divergence_line = find_divergence(program, problem["cases"][index])
    return judgement
