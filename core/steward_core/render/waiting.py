"""The order and the headline of a standing review, which the issue and the terminal share."""

from datetime import date

from steward_core.model.weekly import StandingReview, WeeklyItem
from steward_core.quoting import plural
from steward_core.render.labels import NO_RECORDS, counted, grouped


def longest_waiting_first(review: StandingReview) -> list[WeeklyItem]:
    def rank(item: WeeklyItem) -> tuple[bool, int]:
        days = item.days_waiting(review.today)
        return days is None, -(days or 0)

    return sorted((item for item in review.items if not item.is_hint), key=rank)


def by_record(items: list[WeeklyItem]) -> list[list[WeeklyItem]]:
    return grouped(items, lambda item: (item.root, record_name(item) or item.path))


def record_name(item: WeeklyItem) -> str | None:
    return item.record or item.id


def full_name(item: WeeklyItem) -> str:
    """Raw text: "Q-002: Which datum do we use?"."""
    return ": ".join(dict.fromkeys(filter(None, (record_name(item), item.title))))


def age(item: WeeklyItem, today: date) -> str:
    days = item.days_waiting(today)
    return "" if days is None else plural(days, "day") if days > 0 else "new"


def review_headline(review: StandingReview) -> str:
    if not review.formats:
        return NO_RECORDS
    items = longest_waiting_first(review)
    waiting = counted(len(items), "item is waiting", "items are waiting")
    if items and (days := items[0].days_waiting(review.today) or 0) > 0:
        waiting += f"{', the oldest' if items[1:] else ''} for {plural(days, 'day')}"
    errors = counted(len(review.errors), "error to fix", "errors to fix")
    return " · ".join(filter(None, (waiting, errors))) or "Nothing is waiting"
