"""Takes out of the worker's script what Emscripten's glue does at every start and only a package would need."""

import re
from collections import Counter

# `_name=Module._name=exports.name` for each of Python's C symbols, and `Module._name=_name` for the glue's own.
_BINDING = re.compile(r"(?<=,)(_\w+)=Module\.\1=\w+\.\w+(?:\.value>>>0)?,")
_REEXPORT = re.compile(r"(?<=,)Module\.(_\w+)=\1,")
_DECLARATION = re.compile(r"(?<=,)(_\w+),")


def slim(script: str) -> str:
    return _link_on_first_load(_without_unused_names(script))


def _without_unused_names(script: str) -> str:
    """Over a third of the script. Compiled modules link to the WebAssembly's own exports, which all stay."""
    uses = Counter(re.findall(r"[\w$]+", script))
    reads = Counter(re.findall(r"\.(_\w+)", script))
    # Such a name appears in its declaration and its binding, and nowhere else.
    unused = {name for name in _BINDING.findall(script) if uses[name] == 3}
    assert unused, "Emscripten no longer binds its exports this way"
    for pattern in (_BINDING, _DECLARATION):
        script = pattern.sub(lambda found: "" if found[1] in unused else found[0], script)
    return _REEXPORT.sub(lambda found: "" if reads[found[1]] == 1 else found[0], script)


def _link_on_first_load(script: str) -> str:
    """Giving an address to each of 8,500 exports can wait for a compiled module. OpenGL never needs any."""
    deferred = """
        functionsInTableMap = new WeakMap,
        Module.link = ((length) => () => {
          Module.link = null;
          updateTableMap(0, length);
          updateGOT(\\1);
        })(wasmTable.length),
        Object.keys(GOT).forEach((name) => name.startsWith("emscripten_gl") && (GOT[name].value = 0)),
        LDSO.init()"""
    for pattern, replacement in {
        r"updateGOT\((\w+)\),LDSO\.init\(\)": deferred,
        r"loadWebAssemblyModule=\([\w,]+\)=>\{": r"\g<0>Module.link?.();",
    }.items():
        script, count = re.subn(pattern, replacement, script)
        assert count == 1, f"Emscripten no longer has {pattern}"
    return script
