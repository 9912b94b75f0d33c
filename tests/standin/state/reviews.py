"""Reviews, and their comments on lines."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from tests.standin.payloads.pulls import event_review_comment_json, listed_pull_json
from tests.standin.state.clock import second_after, timestamp
from tests.standin.state.locking import locked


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
    thread: "ReviewComment | None" = field(default=None, repr=False)
    """The comment that it replies to."""
    updated_at: str | None = None
    reactions: list[tuple[str, str]] = field(default_factory=list)

    @property
    def github(self):
        return self.review.pull.github

    @property
    def replies(self):
        return [each for each in self.review.pull.review_comments if each.thread is self]

    @locked
    def reply(self, body, author="ada", was_pending=False):
        """GitHub wraps each reply in a review of its own, which has no text."""
        pull, next_id = self.review.pull, self.github.next_id
        review = Review(pull, next_id(), author, "", self.review.commit_id, "COMMENTED")
        place = self.path, self.start_line, self.line
        reply = ReviewComment(review, next_id(), *place, body, thread=self.thread or self)
        reply.updated_at = second_after(review.submitted_at) if was_pending else None
        review.comments.append(reply)
        pull.reviews.append(review)
        pull.touch()
        payload = {
            "comment": event_review_comment_json(reply),
            "pull_request": listed_pull_json(pull),
        }
        self.github.emit(
            "pull_request_review_comment", payload | {"action": "created"}, pull.repo, author
        )
        return reply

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
