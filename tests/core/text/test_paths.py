import pytest

from steward_core.text.paths import matches_glob


@pytest.mark.parametrize(
    ("path", "pattern", "within_names", "across_folders"),
    [
        ("src/a.py", "src/*.py", True, True),
        ("src/x/a.py", "src/*.py", False, True),
        ("src/a.py", "src/**/*.py", True, True),
        ("app/[id]/page.tsx", "app/[id]/*.tsx", True, True),
        ("app/[id].tsx", "app/[id].*", True, True),
        ("v1/a", "v[12]/a", True, True),
        ("src/A.py", "src/a.*", False, False),
        ("a" * 200, "*a" * 50 + "b", False, False),
    ],
)
def test_matches_glob(path, pattern, within_names, across_folders):
    assert matches_glob(path, pattern) == within_names
    assert matches_glob(path, pattern, star_crosses_folders=True) == across_folders
