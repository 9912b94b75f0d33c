"""The filters and the order that lists of issues and of pull requests share."""


def selected(query, items):
    state = query.get("state", "open")
    chosen = [item for item in items if state in ("all", item.state)]
    moment = "updated_at" if query.get("sort") == "updated" else "created_at"
    chosen.sort(key=lambda item: (getattr(item, moment), item.number))
    return chosen if query.get("direction", "desc") == "asc" else chosen[::-1]
