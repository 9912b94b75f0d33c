import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from steward_bot.retry import retry, retry_in_thread


def test_it_returns_the_first_success_and_raises_the_last_error():
    call = AsyncMock(side_effect=[OSError(1), OSError(2), "done"])
    assert asyncio.run(retry(call, OSError, [0, 0, 0])) == "done"

    call = AsyncMock(side_effect=[OSError("first"), OSError("last"), "too late"])
    with pytest.raises(OSError, match="last"):
        asyncio.run(retry(call, OSError, [0]))


def test_it_waits_each_delay_and_does_not_retry_another_error():
    call, slept = Mock(side_effect=[OSError(), OSError(), KeyError(), "too late"]), []
    with pytest.raises(KeyError):
        retry_in_thread(call, OSError, [1, 2, 3], slept.append)
    assert slept == [1, 2]
