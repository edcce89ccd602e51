"""Whether code defines the function that the cases will call."""

import inspect
from collections.abc import Collection
from typing import Any

from etude.runner.records import MISSING_FUNCTION, WRONG_SIGNATURE, Failure, Setting


def entry_failure(setting: Setting, namespace: dict[str, Any], given: Collection[str]) -> Failure | None:
    """`given` are the names that the code did not define itself."""
    name = setting["function"]
    if name is None:
        return None
    function = namespace.get(name)
    if not callable(function):
        own = [key for key, value in namespace.items() if callable(value) and key not in given]
        return {"kinds": [MISSING_FUNCTION], "message": name, "names": own}
    if inspect.isfunction(function):
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            signature.bind(*setting["parameters"])
        except TypeError:
            bare = [
                parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()
            ]
            return {
                "kinds": [WRONG_SIGNATURE],
                "message": f"{name}{inspect.Signature(bare)}"[:200],
                "line": function.__code__.co_firstlineno,
            }
    return None
