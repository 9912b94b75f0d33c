"""Reviews, and their comments on lines."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from tests.standin.state.clock import timestamp


@dataclass(eq=False)
class Review:
    pull: object = field(repr=False)
    id: int
    author: str
    body: str
    commit_id: str
    state: str
    comments: list["ReviewComment"] = field(default_factory=list)
    submitted_at: str = field(default_factory=timestamp)


@dataclass(eq=False)
class ReviewComment:
    review: Review = field(repr=False)
    id: int
    path: str
    start_line: int | None
    line: int
    body: str
    edits: int = 0

    @property
    def author(self):
        return self.review.author

    def shift(self):
        """How far later pushes have moved its lines; None if they changed, and it is outdated."""
        pull = self.review.pull
        if pull.head_sha == self.review.commit_id:
            return 0
        then, now = (
            (pull.repo.git.read(commit, self.path) or b"").split(b"\n")
            for commit in (self.review.commit_id, pull.head_sha)
        )
        for old, new, size in SequenceMatcher(None, then, now).get_matching_blocks():
            if old < (self.start_line or self.line) and self.line <= old + size:
                return new - old
        return None

    def delete(self):
        self.review.comments.remove(self)
