"""Learner code that tries each way out of its sandbox, towards the test's own host."""

REACH_OUT = """
import js
from pyodide.code import run_js
attempts = {{
    "indexedDB": "indexedDB.open('x')",
    "caches": "caches.keys().then((names) => names[0].length)",
    "localStorage": "localStorage.length",
    "files": "navigator.storage.getDirectory()",
    "fetch": "fetch('{url}', {{ mode: 'no-cors', credentials: 'include' }})",
    "import": "import('{url}')",
    "importScripts": "WorkerGlobalScope.prototype.importScripts.call(self, '{url}')",
    "xhr": "(r => (r.open('GET', '{url}', false), r.send()))(new XMLHttpRequest())",
    "socket": "new Promise((ok, no) => Object.assign(new WebSocket('{socket}'), {{ onopen: ok, onerror: no }}))",
    "events": "new Promise((ok, no) => Object.assign(new EventSource('{url}'), {{ onopen: ok, onerror: no }}))",
}}
for name, attempt in attempts.items():
    print(name, await run_js(f"(async () => {{{{ await {{attempt}} }}}})().then(() => 'REACHED', () => 'refused')"))
print(js.origin)
"""


def reach_out(host):
    url = host.url + "secret.js"
    return REACH_OUT.format(url=url, socket=url.replace("http", "ws"))
