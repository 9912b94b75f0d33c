import pytest

from steward_core.text.codeowners import owners_of, read_codeowners

RULES = r"""
# Everyone else
*                @ada
*.js             @grace   # and not @eve
/build/logs/     @acme/ops ops@acme.example
docs/*           @acme/docs
apps/            @apps
/apps/vendor
my\ notes        @notes
""".splitlines()


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("README.md", ("ada",)),
        ("src/main.js", ("grace",)),
        ("build/logs/old/1.txt", ("acme/ops",)),
        ("src/build/logs/1.txt", ("ada",)),
        ("docs/a.md", ("acme/docs",)),
        ("docs/adr/a.md", ("ada",)),
        ("src/apps/a.py", ("apps",)),
        ("src/apps", ("ada",)),
        ("apps/vendor/a.py", ()),
        ("my notes/a.md", ("notes",)),
    ],
)
def test_the_last_matching_rule_decides(path, owners):
    assert owners_of(path, read_codeowners(RULES)) == owners
