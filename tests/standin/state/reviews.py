"""Reviews, and their comments on lines."""

from dataclasses import dataclass, field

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
    line: int | None
    body: str

    @property
    def author(self):
        return self.review.author

    def delete(self):
        self.review.comments.remove(self)
