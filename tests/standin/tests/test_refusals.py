"""What GitHub refuses, the stand-in refuses."""

import pytest

NOTE = {"path": "a", "start_line": 1, "end_line": 1, "annotation_level": "notice", "message": "M"}


@pytest.fixture
def pull(tides):
    """Changes lines 5 and 30, so its hunks show lines 2 to 8 and 27 to 33."""
    lines = (f"line {n}{' changed' if n in (5, 30) else ''}\n" for n in range(1, 41))
    return tides.open_pull({"src/tides.py": "".join(lines), "logo.png": b"\0"})


def create_run(api, pull, **output):
    body = {"name": "doctor", "head_sha": pull.head_sha, "conclusion": "success"}
    return api.post("check-runs", json=body | {"output": {"title": "T", "summary": "S"} | output})


def test_sizes_are_counted_in_bytes(api, pull):
    assert create_run(api, pull, summary="e" * 40_000).status_code == 201
    assert create_run(api, pull, summary="é" * 40_000).status_code == 422
    assert api.post("issues/1/comments", json={"body": "é" * 40_000}).status_code == 422


def test_annotations_come_fifty_at_a_time_and_add_up(github, api, pull):
    github.validate = False
    assert create_run(api, pull, annotations=[NOTE] * 51).status_code == 422
    assert create_run(api, pull, annotations=[NOTE | {"start_line": 0}]).status_code == 422
    id = create_run(api, pull, annotations=[NOTE] * 50).json()["id"]

    output = {"title": "T", "summary": "S", "annotations": [NOTE]}
    api.patch(f"check-runs/{id}", json={"status": "in_progress", "output": output})

    assert len(pull.checks["doctor"].annotations) == 51
    assert pull.conclusions == {"doctor": "success"}


@pytest.mark.parametrize(
    "place",
    [
        {"line": 9},
        {"start_line": 5, "line": 30},
        {"start_line": 5, "line": 5},
        {"path": "logo.png", "line": 1},
        {"path": "untouched.py", "line": 1},
    ],
)
def test_one_misplaced_comment_rejects_the_whole_review(api, pull, place):
    good = {"path": "src/tides.py", "start_line": 2, "line": 8, "body": "Look"}
    bad = {"path": "src/tides.py", "body": "Look"} | place

    def review(*comments):
        body = {"event": "COMMENT", "body": "Notes", "comments": comments}
        return api.post("pulls/1/reviews", json=body).status_code

    assert (review(good, bad), pull.review_comments) == (422, [])
    assert review(good) == 200


def test_locked_archived_and_issueless_repositories_take_no_writes(github, tides, api, pull):
    assert api.post("issues", json={"title": "T", "assignees": ["nobody"]}).status_code == 422
    pull.lock()
    assert "locked" in api.post("issues/1/comments", json={"body": "Hi"}).json()["message"]
    tides.has_issues = False
    assert api.post("issues", json={"title": "T"}).status_code == 410
    tides.archive()
    assert "archived" in create_run(api, pull).json()["message"]
    assert github.writes == []
