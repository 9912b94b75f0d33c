import pytest

from tests.support.growth import assert_linear


def test_linear_work_passes_and_quadratic_work_fails():
    assert_linear(lambda size: [n for n in range(size)])  # noqa: C416

    with pytest.raises(AssertionError, match="8x the input"):
        assert_linear(lambda size: [n for n in range(size) for _ in range(n // 200)])
