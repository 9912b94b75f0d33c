"""Issues and their comments. A pull request is an issue too."""

from dataclasses import dataclass, field

from tests.standin.state.clock import timestamp
from tests.standin.state.locking import locked


@dataclass(eq=False)
class Comment:
    issue: "Issue" = field(repr=False)
    id: int
    body: str
    author: str
    app: object = field(default=None, repr=False)
    edits: int = 0
    created_at: str = field(default_factory=timestamp)
    updated_at: str = field(default_factory=timestamp)

    def edit(self, body):
        self.body, self.updated_at = body, timestamp()
        self.edits += 1

    def delete(self):
        self.issue.comments.remove(self)


class Issue:
    is_pull = False

    def __init__(self, repo, title, body, author, app=None):
        self.repo, self.github = repo, repo.github
        self.title, self.body, self.author, self.app = title, body, author, app
        self.id, self.number = self.github.next_id(), len(repo.numbered) + 1
        self.state, self.state_reason, self.closed_by, self.closed_at = "open", None, None, None
        self.labels, self.assignees, self.comments = [], [], []
        self.locked = self.deleted = False
        self.created_at = self.updated_at = timestamp()
        repo.numbered[self.number] = self

    def __repr__(self):
        return f"<{self.repo.full_name}#{self.number} {self.state} {self.title!r}>"

    @property
    def html_url(self):
        return f"{self.repo.html_url}/{'pull' if self.is_pull else 'issues'}/{self.number}"

    @property
    def bot_comments(self):
        return [comment for comment in list(self.comments) if comment.app]

    @locked
    def comment(self, body, author="ada", app=None):
        comment = Comment(self, self.github.next_id(), body, author, app)
        self.comments.append(comment)
        self.touch()
        return comment

    @locked
    def close(self, by="ada", reason="completed"):
        self.state, self.state_reason = "closed", reason
        self.closed_by, self.closed_at = by, timestamp()
        self.touch()

    @locked
    def reopen(self):
        self.state, self.state_reason = "open", "reopened"
        self.closed_by = self.closed_at = None
        self.touch()

    def lock(self):
        self.locked = True

    def delete(self):
        self.deleted = True

    def touch(self):
        self.updated_at = timestamp()
