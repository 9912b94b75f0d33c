"""Whether GitHub sends us the events that a box needs. Without them, a tick would do nothing."""

import logging
from contextlib import suppress

from steward_bot.github.errors import Refused
from steward_bot.github.repos import RepoRef
from steward_bot.tasks.session import Session

log = logging.getLogger(__name__)


async def receives(session: Session, repo: RepoRef, *events: str) -> bool:
    """Whether the installation sends all of them. Logs how to turn on each that it does not."""
    if session.events is None:  # a workflow
        return False
    missing = list(events)
    with suppress(Refused):
        sent = await session.events()
        missing = [event for event in events if event not in sent]
    for event in missing:
        log.warning(
            "%s shows no boxes, as its installation does not send the event `%s`. "
            'Tick "%s" under Permissions & events in the App\'s settings.',
            repo.full_name,
            event,
            event.replace("_", " ").capitalize(),
        )
    return not missing
