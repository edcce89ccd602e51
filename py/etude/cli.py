"""The `etude` command."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from etude.bundled_files import bundled_course
from etude.errors import EtudeError
from etude.publish.folder import check_destination, write_site
from etude.publish.server import listen
from etude.publish.site import Draft, check_course, hosted_site

app = typer.Typer(
    help="Python practice that runs wholly in the browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
# A course's own text must never be read as Rich's markup.
progress = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)

CourseArgument = Annotated[
    Path | None, typer.Argument(help="A course folder.", show_default="the bundled course")
]
ProblemOption = Annotated[
    list[str] | None,
    typer.Option("--problem", metavar="SLUG", help="Take only this problem. Can be repeated."),
]


def _checked(course: Path | None, slugs: list[str] | None = None) -> Draft:
    return check_course(course or bundled_course(), slugs or [], lambda step: progress.print(f"{step}…"))


@app.command()
def check(course: CourseArgument = None) -> None:
    """Prove a course in real Pyodide, and list every fault."""
    count = len(_checked(course).proved.proofs)
    print(f"No faults in {count} problem{'s' * (count > 1)}.")


@app.command()
def build(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write the site into.")],
    course: CourseArgument = None,
    problem: ProblemOption = None,
) -> None:
    """Build a course into a static site."""
    check_destination(out)
    files = hosted_site(_checked(course, problem))
    write_site(files, out)
    print(f"Built {out} ({sum(map(len, files.values())) / 1e6:.1f} MB).")


@app.command()
def serve(
    course: CourseArgument = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, show_default="8000, or the next free")] = None,
) -> None:
    """Serve a course on this computer."""
    with listen(hosted_site(_checked(course)), port) as server, suppress(KeyboardInterrupt):
        print(f"Serving at {server.address} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def main() -> None:
    try:
        app(prog_name="etude")
    except (EtudeError, OSError) as error:
        sys.exit(str(error))
