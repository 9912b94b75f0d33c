"""Tells what we wrote from what others did. Anyone can paste a marker, so the author decides."""

from dataclasses import dataclass

from steward_bot.github.client import Json


@dataclass(frozen=True, slots=True)
class Identity:
    slug: str
    app_id: int | None = None  # a workflow cannot ask for it

    @property
    def login(self) -> str:
        return f"{self.slug}[bot]"

    def wrote(self, item: Json) -> bool:
        """For an issue, a comment or a review."""
        user = item.get("user") or {}
        if (user.get("login") or "").lower() == self.login.lower():
            return True
        # The App has been renamed since we asked for its name.
        return user.get("type") == "Bot" and self.is_app(item.get("performed_via_github_app"))

    def is_app(self, app: Json | None) -> bool:
        if not app:
            return False
        return app.get("id") == self.app_id if self.app_id else app.get("slug") == self.slug
