import pytest

from tests.support.engine import codes, judge, only
from tests.support.records import CONFIG


@pytest.mark.parametrize("path", [".github/context-steward.yaml", ".context-steward.yml"])
def test_a_configuration_under_a_near_name_is_pointed_out_once(install, path):
    install.commit({path: "block: none\n"})
    finding = only(judge(install), "invalid-config")

    assert (finding.path, finding.severity, finding.state) == (path, "warning", "introduced")
    assert f"Rename it to `{CONFIG}`" in finding.message

    install.commit({"notes.txt": "Unrelated.\n"})
    assert codes(judge(install)) == []
