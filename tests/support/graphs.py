"""A small healthy knowledge graph, and builders for its pages."""

from tests.support.in_memory import run_format

TODAY = "2026-10-10"
G = "docs/graph"
INDEX, ROOT, KILN = f"{G}/index.md", f"{G}/nodes/root.md", f"{G}/nodes/subsystem.kiln.md"
ADR, ADR_TABLE = f"{G}/decisions/adr-0001-one-file.md", f"{G}/decisions/README.md"
SPEC, LIBRARY = f"{G}/specs/SPEC-0001-door.md", f"{G}/libraries/sqlite.md"
SESSION = f"{G}/plans/sessions/2026-09-01-ramp.md"


def page(body="", **keys):
    """A key whose value is None is left out."""
    lines = [f"{key}: {value}".rstrip() for key, value in keys.items() if value is not None]
    return "\n".join(["---", *lines, "---", body, ""])


def node(name, body="Notes.", **keys):
    usual = {"id": name, "tier": 2, "kind": name.partition(".")[0], "title": "notes"}
    usual |= {"owns": f"[{name}.facts]", "requires": "", "load_when": "[it]", "est_tokens": 40}
    return page(body, **usual | keys)


def nodes(*names, **keys):
    return {f"{G}/nodes/{name}.md": node(name, **keys) for name in names}


def kiln(body="Limits are in `src/kiln/ramp.py:1`.", **keys):
    return {KILN: node("subsystem.kiln", body, **keys)}


def index(*ids, grown="true", **plant):
    usual = {"environment_class": "staging", "commit_attribution": "none"}
    usual |= {"deliverable_language": "en", "comment_language": "en"}
    values = "".join(f"\n  {key}: {value}" for key, value in (usual | plant).items())
    return {INDEX: page(" ".join(f"`{id}`" for id in ids), grown=grown, plant=values)}


def adr(status="accepted", body="- Use *one* file.", day="2026-09-01", **keys):
    return page(f"# One file\n\n{body}", status=status, status_date=day, **keys)


def adr_table(*rows, header="| # | Title | Status | Date |"):
    return {ADR_TABLE: "\n".join([header, "|---" * (header.count("|") - 1) + "|", *rows, ""])}


def spec(status="active", old="", new=""):
    body = """# SPEC-0001: door
- **Sign-offs:** product [x] · architect [x] · tester [x]
### Contract: DOOR_LOCKS
## 9. Acceptance
- [ ] AC-1: stays shut — maps to DOOR_LOCKS
## 10. Tests
| Contract | Test | Status |
|---|---|---|
| DOOR_LOCKS | tests/door.py | green |"""
    return {SPEC: page(body.replace(old, new), status=status, status_date="2026-09-01")}


def library(version="3.45.1", reviewed="2026-09-01"):
    table = f"| Name | Exact version |\n|---|---|\n| sqlite | {version} |"
    return {LIBRARY: f"# sqlite\n## 0. Pin\n{table}\n\n**Last reviewed:** {reviewed}\n"}


HEALTHY = {
    **index(),
    **nodes("root", peers="\n  - subsystem.kiln"),
    **kiln(),
    **spec(),
    **library(),
    **adr_table("| 0001 | One file | accepted | 2026-09-01 |"),
    ADR: adr(),
    SESSION: "# Ramp\n\n- Never fire *overnight*.\n- The probe reads Celsius.\n",
    "src/kiln/ramp.py": "MAX_PER_HOUR = 150\n",
    "tests/door.py": "# DOOR_LOCKS\n",
}


def findings(files):
    return run_format("knowledge_graph", HEALTHY | files, TODAY).findings


def found(files):
    """As "code file:line", without the prefix of the code or the folders of the file."""
    return sorted(f"{f.code[6:]} {f.path.split('/')[-1]}:{f.line}" for f in findings(files))
