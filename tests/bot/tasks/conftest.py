from tests.support.answers import uploads  # noqa: F401
from tests.support.bot import bot, tides  # noqa: F401
