"""Whether GitHub sends us the events that an answer needs. Without them it would do nothing."""

import logging
from contextlib import suppress

from steward_bot.github.errors import Refused
from steward_bot.github.repos import RepoRef
from steward_bot.tasks.session import Session

log = logging.getLogger(__name__)


async def receives(session: Session, repo: RepoRef, event: str) -> bool:
    """Whether the installation sends it. If not, logs how to turn it on."""
    if session.events is None:  # a workflow
        return False
    with suppress(Refused):
        if event in await session.events():
            return True
    log.warning(
        "%s misses some answers, as its installation does not send the event `%s`. "
        'Tick "%s" under Permissions & events in the App\'s settings.',
        repo.full_name,
        event,
        event.replace("_", " ").capitalize(),
    )
    return False
