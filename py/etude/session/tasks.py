"""Sends a request to the function that serves it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from typing import Any

from etude.runner.clock import Clock
from etude.runner.host import Host
from etude.runner.program import Program
from etude.runner.records import Setting
from etude.runner.surroundings import surroundings
from etude.session.imports import Imports, imported_names
from etude.session.interpreter import seed_chance

Request = dict[str, Any]

_imports = cache(Imports)


class Session:
    """What every task works with."""

    def __init__(self, request: Request, host: Host) -> None:
        self.host = host
        self.clock = Clock(host)
        self.imports = _imports()
        self.imports.clock = self.clock
        self.replayed_modules: list[str] = request.get("modules", [])

    def modules_for(self, setting: Setting, *sources: str) -> set[str]:
        self.imports.packages = setting["packages"]
        return set(self.replayed_modules).union(*map(imported_names, [*sources, *setting["helpers"].values()]))

    @asynccontextmanager
    async def program(self, code: str, setting: Setting) -> AsyncIterator[Program]:
        await self.imports.provide(self.modules_for(setting, code))
        with surroundings(setting) as names:
            yield Program(code, setting, names, self.clock)


async def perform(request: Request, host: Host) -> object:
    """`request["task"]` is "module.function" within this package."""
    module, function = request["task"].split(".")
    if "seed" in request:
        seed_chance(request["seed"], for_replay=request["task"] == "practice.run" and not host.can_wait())
    session = Session(request, host)
    await session.imports.provide(session.replayed_modules)
    return await getattr(import_module(f"etude.session.{module}"), function)(request, session)
