from functools import wraps


def locked(method):
    """Makes a deed atomic: no request sees half of it."""

    @wraps(method)
    def under_lock(self, *args, **kwargs):
        with getattr(self, "github", self).lock:
            return method(self, *args, **kwargs)

    return under_lock
