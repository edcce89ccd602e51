import pytest

from etude.marking.submissions import gather
from etude.marking.uploads import find_uploads
from harness.commands import write_files

FUNCTIONS = {"count-words": "count_words", "parse-age": "parse_age", "add-up": None}
COUNT, AGE = "def count_words(text): pass\n", "def parse_age(text): pass\n"
BOTH = ["count-words", "parse-age"]


def signed(name, student_id):
    return f"# Name: {name}\n# Student ID: {student_id}\n"


@pytest.mark.parametrize(
    ("files", "learners"),
    [
        (
            {"count-words.py": signed("A", "") + COUNT, "parse-age.py": signed("B", "") + AGE},
            [("A", ["count-words"]), ("B", ["parse-age"])],
        ),
        (
            {"x.py": signed("Learner a", "7") + COUNT, "y.py": signed("Learner A", "7") + AGE},
            [("Learner a", BOTH)],
        ),
        ({"x.py": signed("A", "7") + COUNT, "y.py": signed("A", "7") + COUNT}, [("A", ["count-words"])] * 2),
        ({"d/count-words.py": COUNT, "d/parse-age (1).py": AGE}, [("d", BOTH)]),
        ({"d/add-up/main.py": "print()", "d/parse-age/solution.py": AGE}, [("d", ["add-up", "parse-age"])]),
        ({"F_1_assignsubmission_file/#1 mine.py": COUNT, "._junk.py": ""}, [("F", ["count-words"])]),
        ({"count_words_and_more.py": COUNT + AGE}, [("count_words_and_more", BOTH)]),
    ],
)
def test_files_are_gathered_into_one_submission_a_learner(tmp_path, files, learners):
    submissions = gather(find_uploads([write_files(tmp_path, files)]), "words", FUNCTIONS)
    assert [(one.name, sorted(one.code)) for one in submissions] == learners
