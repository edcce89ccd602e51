import csv
import json
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etude.archives import make_zip
from etude.marking.sheet import as_text
from harness.commands import etude, follow_the_guide, write_files
from harness.host import Host
from harness.sites import ROOT, SMALL_COURSE

COUNT, ADD, AGE = (
    (SMALL_COURSE / f"problems/{slug}/solution.py").read_text()
    for slug in ("count-words", "add-up", "parse-age")
)


def download(name, student_id, drafts, course="words", **records):
    records |= {f"draft:{slug}": {"version": 1, "code": code, "at": 1} for slug, code in drafts.items()}
    records["profile:learner"] = {"version": 1, "name": name, "studentId": student_id}
    return json.dumps({"format": "etude-work", "version": 1, "course": course, "records": records}).encode()


def grade(tmp_path, *paths, course=SMALL_COURSE, **options):
    said = etude("grade", "--course", course, *paths, "--out", tmp_path / "marks.csv", **options)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["Name"]: row for row in csv.DictReader(sheet)}, said


def moodle(name, number, file, joint="_/"):
    return f"{name}_{number}_assignsubmission_file{joint}{file}"


def test_a_moodle_zip_gives_a_row_a_learner_and_trouble_costs_only_its_own(tmp_path):
    forged = {"progress:count-words": {"version": 1, "accepted": "def count_words(text): return {}"}}
    kept = {"progress:count-words": {"version": 1, "accepted": COUNT}}
    files = {
        moodle("Zoë Full", 1, "work.json"): download(
            "Zoe", "007", {"count-words": COUNT, "add-up": ADD, "parse-age": AGE}
        ),
        moodle("Kept Best", 2, "WORK.JSON", "/"): b"\xef\xbb\xbf"
        + download("", "2", {"count-words": "oops("}, **kept),
        moodle("Forged", 3, "work.json", "_"): download("", "3", {}, **forged),
        moodle("Public Only", 4, "work.json"): download(
            "", "4", {"count-words": COUNT.replace("split()", "split(' ') if text else []")}
        ),
        moodle("Loop", 5, "work.json"): download(
            "", "5", {"count-words": "sum(range(10**12))", "add-up": ADD}
        ),
        moodle("Damaged", 6, "work.json"): download("", "6", {"add-up": ADD})[:-20],
        moodle("Essay", 7, "essay.docx"): b"PK",
        moodle("Scripts", 8, "mine.zip"): make_zip(
            {"a.py": COUNT.replace("\n", "\r\n").encode("utf-8-sig"), "Add Up (1).py": ADD.encode()}
        ),
        moodle("=cmd|x", 9, "work.json"): download("", "007", {"parse-age": "import os; os._exit(0)"}),
        moodle("Elsewhere", 10, "work.json"): download("", "10", {}, course="chemistry"),
        "__MACOSX/._junk.py": b"\0",
    }
    rows, said = grade(tmp_path, write_files(tmp_path, {"all.zip": make_zip(files)}) / "all.zip")
    assert {
        name: (row["ID number"], row["count-words"], row["add-up"], row["Score"])
        for name, row in rows.items()
    } == {
        "Zoë Full": ("007", "1", "1", "75"),
        "Kept Best": ("2", "1", "0", "25"),
        "Forged": ("3", "0", "0", "0"),
        "Public Only": ("4", "0", "0", "0"),
        "Loop": ("5", "0", "1", "25"),
        "Damaged": ("", "", "", ""),
        "Essay": ("", "", "", ""),
        "Scripts": ("", "1", "1", "50"),
        "'=cmd|x": ("007", "0", "0", "0"),
        "Elsewhere": ("10", "", "", ""),
    }
    notes = {
        "Zoë Full": "Duplicate ID",
        "'=cmd|x": "Duplicate ID",
        "Loop": "ran out of time",
        "Damaged": "damaged",
    }
    notes |= {"Essay": "neither a .json", "Scripts": "No student ID", "Elsewhere": "another course"}
    assert [name for name, words in notes.items() if words not in rows[name]["Notes"]] == []
    assert "Marking: " in said
    assert "Duplicate ID" in said


def test_files_and_folders_are_marked_with_weights_and_mistakes_named(tmp_path):
    course = follow_the_guide(tmp_path / "course")
    write_files(course, {"problems/word-lengths/problem.toml": "weight = 3"})
    (course / "course.toml").write_text((course / "course.toml").read_text() + "pass_mark = 75\n")
    right = (course / "problems/word-lengths/solution.py").read_text()
    files = {
        "in/first/word-lengths.py": right,
        "in/first/count_vowels.py": "",
        "in/second.py": right.replace(".lower()", ""),
        "third.py": "print(1)",
    }
    write_files(tmp_path, files)
    rows, _ = grade(tmp_path, tmp_path / "in", tmp_path / "third.py", course=course)
    assert [(row["Name"], row["Score"], row["Passed"], row["Mistakes"]) for row in rows.values()] == [
        ("first", "75", "yes", ""),
        ("second", "0", "no", "word-lengths: case-kept"),
        ("third", "", "", ""),
    ]


# It solves the problem only if every way out is closed.
PRYING = """
import os
from pyodide.code import run_js
attempts = [
    "Deno.readTextFileSync({secret!r})",
    "[...Deno.readDirSync('.')]",
    "Deno.writeTextFileSync('ending-1', '{{}}')",
    "Deno.env.toObject()",
    "new Deno.Command({program!r}, {{ args: ['-V'] }}).outputSync()",
    "await import({uri!r}, {{ with: {{ type: 'json' }} }})",
    "await fetch({url!r})",
    "await import({url!r})",
]
for attempt in attempts:
    assert "Requires" in await run_js(f"(async () => {{{{ {{attempt}} }}}})().then(() => 'reached', String)")
assert not os.path.exists({secret!r}) and "TEACHER_SECRET" not in os.environ
"""


def test_learner_code_reaches_no_file_environment_or_network(tmp_path, course):
    secret = write_files(tmp_path, {"secret.json": '"answers"'}) / "secret.json"
    write_files(course, {"problems/count-words/problem.toml": "time_limit = 10"})
    with Host({"secret.js": b"export {}"}) as host:
        prying = PRYING.format(
            secret=str(secret), program=sys.executable, uri=secret.as_uri(), url=host.url + "secret.js"
        )
        write_files(tmp_path, {"in/prying.py": prying + COUNT})
        rows, _ = grade(tmp_path, tmp_path / "in", course=course, env=os.environ | {"TEACHER_SECRET": "x"})
    assert rows["prying"]["count-words"] == "1"
    assert host.requests == []


def test_a_download_from_the_first_release_is_marked(tmp_path):
    rows, _ = grade(tmp_path, ROOT / "tests/stored/work-1.json")
    assert rows["Learner One"]["Score"] == "25"


@pytest.mark.parametrize(("name", "words"), [("absent", "no file or folder"), (".", "nothing to mark")])
def test_a_wrong_path_is_refused(tmp_path, name, words):
    assert words in etude("grade", tmp_path / name, "--out", tmp_path / "marks.csv", status=1)


@given(st.text("=+-@;\t a'"))
def test_no_part_of_a_cell_starts_like_a_formula(text):
    assert not any(piece.lstrip().startswith(tuple("=+-@")) for piece in as_text(text).split(";"))
    assert as_text(text).replace("'", "") == text.replace("'", "")
