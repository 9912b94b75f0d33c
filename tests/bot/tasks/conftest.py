from tests.support.bot import bot, tides  # noqa: F401
