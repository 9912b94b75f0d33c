"""Names made from content. They are stored, so what each function gives must not change."""


def text_digest(text: str, digits: int = 32) -> str:
    """By default long enough that an author cannot make two texts with one digest."""
    import hashlib  # slow to load, and few runs need it

    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:digits]


def digest_of(*values: object) -> str:
    import json  # as above

    return text_digest(json.dumps(values))


def short_digest(*values: object) -> str:
    """For telling whether something has changed, where there is little room."""
    return text_digest(ascii(values), 10)
