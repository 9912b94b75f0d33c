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
        if self.app_id and "id" in app:
            return bool(app["id"] == self.app_id)
        return app.get("slug") == self.slug

    def is_marked(self, body: str, marker: str) -> bool:
        """For a text by our author. A maintainer may have typed above the marker.

        A workflow shares its author with every other, and one of those may be quoting us.
        """
        return marker in body if self.app_id else body.startswith(marker)
