"""Values and defaults, as people state them and as code sets them."""

import pytest

from steward_core.claims.code.assignments import Assignments
from steward_core.claims.code.edits import setting_key
from steward_core.claims.stated_values import stated_values
from steward_core.config.model import Config
from steward_core.engine.listing import list_records
from steward_core.git.objects import FILE, Entry
from steward_core.git.repository import Repository
from steward_core.text.document import Document
from tests.support.engine import TODAY, apply_fixes, audit, judge, review
from tests.support.records import D1, DECISIONS, decisions, entry, healthy_install

# In each, `%` stands for the value.
DEFINITIONS = [
    ("a.py", "MAX_TRIES = %  # not 4"),
    ("a.py", "MAX_TRIES: Final[int] = %"),
    ("a.py", "def send(rows, max_tries: int | None = %, wait=1):\n    pass"),
    ("a.py", "def send(rows, wait=1, max_tries=%):\n    pass"),
    ("a.py", "def send(\n    rows,\n    max_tries=%,\n):\n    pass"),
    ("a.py", "class A:\n    max_tries: int = Field(\n        default=%,\n        ge=1,\n    )"),
    ("a.py", "class A:\n    max_tries: int = Field(%, ge=1)"),
    ("a.py", "class A:\n    max_tries: int = Field(\n        %, ge=1\n    )"),
    ("a.py", 'tries = int(os.getenv("MAX_TRIES", "%"))'),
    ("a.py", 'tries = os.getenv("MAX_TRIES",\n    "%")'),
    ("a.py", 'MAX_TRIES = int(os.environ.get("APP_TRIES", %))'),
    ("a.py", 'parser.add_argument("-t", "--max-tries", type=int, default=%)'),
    ("a.py", '@click.option(\n    "--max-tries",\n    default=%,\n)\ndef main(): pass'),
    ("a.py", 'def main(\n    tries: int = typer.Option(%, "--max-tries"),\n): pass'),
    ("a.ts", "export const DEFAULT_MAX_TRIES = % as const;"),
    ("a.ts", "export const MAX_TRIES =\n  %;\n\nsend();"),
    ("a.ts", "const defaults = {\n  maxTries: %,\n};"),
    ("a.ts", "const defaults = { wait: 1, maxTries: % };"),
    ("a.ts", "const tries = Number(process.env.MAX_TRIES ?? %);"),
    ("a.ts", "const schema = z.object({\n  maxTries: z.number().default(%),\n});"),
    ("a.ts", "const { wait = 1, maxTries = % } = options;"),
    ("a.ts", "const tries = options.maxTries ?? %;"),
    ("a.js", "program\n  .option('-t, --max-tries <n>', 'How often', '%')"),
    ("a.go", "const (\n\tmaxTries   = %\n)"),
    ("a.go", "const MaxTries time.Duration = % * time.Second"),
    ("a.go", 'func init() {\n\tflags.IntVarP(&tries, "max-tries", "t", %, "How often")\n}'),
    ("a.go", 'func init() {\n\tviper.SetDefault("max_tries", %)\n}'),
    ("a.rs", "pub(crate) const MAX_TRIES: Duration = Duration::from_secs(%);"),
    ("a.rs", "struct A {\n    #[arg(long, default_value_t = %)]\n    max_tries: u32,\n}"),
    ("A.java", "class A {\n    private static final long MAX_TRIES = %L;\n}"),
    ("A.java", 'class A {\n    @Value("${upload.max-tries:%}")\n    int tries;\n}'),
    ("A.cs", "class A {\n    public int MaxTries { get; set; } = %;\n}"),
    ("A.kt", "const val MAX_TRIES = %"),
    ("a.rb", 'TRIES = ENV.fetch("MAX_TRIES", %)'),
    ("a.php", "<?php\nreturn [\n    'max_tries' => %,\n];"),
    ("a.h", "#define MAX_TRIES %"),
    ("a.ex", "  @max_tries %"),
    ("a.sh", 'TRIES="${MAX_TRIES:-%}"'),
    ("a.yml", "upload:\n  max_tries: % # not 4"),
    ("action.yml", "inputs:\n  max-tries:\n    description: How often\n    default: '%'"),
    ("a.toml", "[upload]\nmax-tries = %"),
    ("a.json", '{\n  "maxTries": %,\n  "wait": 1\n}'),
    (".env.example", "MAX_TRIES=%"),
    ("Makefile", "MAX_TRIES ?= %"),
    ("Dockerfile", "ENV MAX_TRIES=%"),
]
USES = [
    "send(rows, max_tries=%)",
    "send(\n    rows,\n    max_tries=%,\n)",
    "if MAX_TRIES == %:\n    pass",
    "# MAX_TRIES = %",
    "MAX_TRIES = % + extra",
    "MAX_TRIES = % / 2",
    "MAX_TRIES =\n  %\n  * extra",
    "MAX_TRIES = limit(%)",
]


def assigned(repo, cases):
    """The values that each text gives to `MAX_TRIES`."""
    with Repository.open(repo.path) as repository:
        objects = repository.objects
        reader = Assignments(objects, {setting_key("MAX_TRIES")})
        found = {}
        for path, text in cases:
            entry = Entry(FILE, objects.add_blob(text.replace("%", "7").encode()))
            found[text] = {each.value.meaning for each in reader.read({path: entry}).get(path, ())}
        return found


def test_a_value_is_read_as_each_language_sets_it(repo):
    assert assigned(repo, DEFINITIONS) == {text: {7} for _, text in DEFINITIONS}


def test_an_argument_or_a_calculation_sets_no_value(repo):
    assert not any(assigned(repo, [("a.py", text) for text in USES]).values())


def test_a_default_that_is_empty_is_not_the_text_after_it(repo):
    cases = [
        ("a.go", 'var n = flag.String("max-tries", "", "How often, at most")'),
        ("a.sh", 'if [ "${MAX_TRIES:-}" = % ]; then'),
        ("a.sh", 'MAX_TRIES="${MAX_TRIES:-}"'),
        ("a.sh", 'MAX_TRIES="$2"'),
    ]

    assert not any(assigned(repo, cases).values())


def test_samples_and_conditions_state_nothing():
    lines = [
        "If `MAX_TRIES` is 3, we stop early.",
        "Set `MAX_TRIES` to 3 in tests.",
        "For example, `MAX_TRIES` = 3 gives three.",
        "Run it with `MAX_TRIES=3`.",
        "`DEBUG=true` prints each request.",
        "Call `send(max_tries=3)`.",
        "Previously `MAX_TRIES` (3) was the limit.",
        "There are 3 constants (`MAX_TRIES`, `MAX_WAIT` and `MAX_SIZE`).",
        "`MAX_TRIES` is read in 3 places.",
        "`MAX_TRIES` must be at least 3.",
        "| Case | `is_admin: true` |",
    ]

    assert stated_values(Document("AGENTS.md", "\n\n".join(lines))) == []


# A line with `%` for its value, the code with `%` for its own, and both before and after.
STATEMENTS = [
    ("Uploads stop after `A_1` (%), so 3 is the last.", "A_1 = %", "3 10", "3 10"),
    ("`A_2` in `src/up.py` stays at %.", "A_2 = %", "3 10", "3 10"),
    ("A_3 is **%**.", "A_3 = %", "1,000 2,500", "1_000 2500"),
    ("We wait % (`A_4`).", "A_4 = %", "30s 45s", "30_000 45*1000"),
    ("`A_5 = %` bounds it.", "A_5 = %", "3 10", "3 10"),
    ("- `a_6` - How often, see `other` (default: `%`)", "a_6: int = %", "3 10", "3 10"),
    ("- `a_7` (default: `%`): the mode", "a_7 = %", '"auto" True', "'auto' True"),
    ("`a_8` defaults to\n`%`.", "DEFAULT_A_8 = %", "fast slow", "'fast' 'slow'"),
    ("`Upload.a_9` is % by default.", "a_9 = %", "on off", "True False"),
    ("`--a-10 <n>`: how often (default %)", 'add("--a-10", default=%)', "0.5 1.5", "0.5 1.5"),
    ("| Name | Min | Default |\n|-|-|-|\n| `a_11` | 3 | % |", "a_11 = %", "3 10", "3 10"),
    ("- **Line length**: % characters", "line_length = %", "88 100", "88 100"),
    ("It listens on port %.", "PORT = %", "8080 9090", "8080 9090"),
    ("It is tried % times (see `A_13`).", "A_13 = %", "three ten", "3 10"),
    ("We stop at % tries, set by `A_14`.", "A_14 = %", "3 10", "3 10"),
    ("`A_15` in [the code](src/up.py) limits uploads to % tries.", "A_15 = %", "3 10", "3 10"),
    ("It fails with an error after `A_16` (%) tries.", "A_16 = %", "3 10", "3 10"),
    ("We will set `A_17` to %.", "A_17 = %", "3 10", "3 10"),
    ("- `A_18` - how often it is tried (%)", "A_18 = %", "3 10", "3 10"),
    ("By default, `tries` is %.", "tries = %", "3 10", "3 10"),
    ("The default mode is `%`.", "DEFAULT_MODE = %", "fast safe", "'fast' 'safe'"),
    ("- **Batch rows** (default: %)", "batch_rows = %", "3 10", "3 10"),
    ("max_waits defaults to %.", "max_waits = %", "3 10", "3 10"),
    ("It is tried `A_19` times (%).", "A_19 = %", "3 10", "3 10"),
    ("`A_20` bounds the tries and is set to %.", "A_20 = %", "3 10", "3 10"),
    ("It is tried % times. See `A_21`.", "A_21 = %", "3 10", "3 10"),
    ("Ruff has `max_doc = %`.", "max_doc = %", "72 80", "72 80"),
    ("`A_12` is % MB.", "A_12 = %*1024*1024", "5 8", "5 8"),
]


def files(side):
    lines = (line.replace("%", each.split()[side]) for line, _, each, _ in STATEMENTS)
    code = (line.replace("%", each.split()[side]) for _, line, _, each in STATEMENTS)
    return {"AGENTS.md": "\n\n".join(lines) + "\n", "src/up.py": "\n".join(code) + "\n"}


def test_each_way_to_state_a_value_is_told_and_fixed_in_its_own_style(repo):
    repo.commit(files(0))
    repo.commit({"src/up.py": files(1)["src/up.py"]})

    verdict = judge(repo)
    apply_fixes(repo, verdict)

    assert repo.read("AGENTS.md") == files(1)["AGENTS.md"]
    assert [each.severity for each in verdict.findings] == ["warning"] * len(STATEMENTS)
    assert verdict.findings[0].message.startswith(
        "Line 1 gives `A_1` as `3`, which this pull request changes to `10` in `src/up.py:1`."
    )


def test_an_address_states_a_port_and_a_phrase_a_line_length(repo):
    text = "Open http://localhost:{}.\n\nKeep to {} characters per line.\n"
    settings = "port = {}\nline-length = {}\n"
    repo.commit({"AGENTS.md": text.format(3000, 88), "a.toml": settings.format(3000, 88)})
    repo.commit({"a.toml": settings.format(8080, 100)})

    apply_fixes(repo, judge(repo))

    assert repo.read("AGENTS.md") == text.format(8080, 100)


def test_a_line_that_tells_of_the_change_has_the_new_value(repo):
    repo.commit({"AGENTS.md": "# Notes\n", "a.py": "MAX_TRIES = 3\n"})
    repo.commit({"AGENTS.md": "Raised 3 → 10: `MAX_TRIES` (3) ran out.\n"})
    repo.commit({"a.py": "MAX_TRIES = 10\n"})

    assert not judge(repo).findings


def test_lines_corrected_with_their_code_hear_nothing(repo):
    repo.commit(files(0))
    repo.commit(files(1))

    assert not judge(repo).findings
    assert not audit(repo).findings


@pytest.mark.parametrize(
    "line, before, after",
    [
        ("`MAX_TRIES` is 4.", {}, "MAX_TRIES = 10\n"),  # it never held
        ("`MAX_TRIES` is 3.", {}, "MAX_TRIES = 3.0\n"),
        ("`MAX_TRIES` is 3.", {}, "MAX_TRIES = settings.tries\n"),
        ("`MAX_TRIES` is 3.", {"src/down.py": "MAX_TRIES = 3\n"}, "MAX_TRIES = 10\n"),
        ("```\nMAX_TRIES is 3\n```", {}, "MAX_TRIES = 10\n"),
    ],
)
def test_a_value_that_may_still_hold_is_left_alone(repo, line, before, after):
    repo.commit({"AGENTS.md": f"{line}\n", "src/up.py": "MAX_TRIES = 3\n"} | before)
    repo.commit({"src/up.py": after})

    assert not judge(repo).findings


def test_its_file_tells_a_constant_from_another_of_that_name(repo):
    code = dict.fromkeys(["src/up.py", "src/down.py"], "MAX_TRIES = 3\n")
    lines = "- `MAX_TRIES` (3) in `src/down.py`\n" + "- `MAX_TRIES` (3) in `src/up.py`\n" * 2
    repo.commit({"AGENTS.md": lines} | code)
    repo.commit({"src/up.py": "MAX_TRIES = 10\n"})

    assert [each.lines for each in judge(repo).findings] == [[2, 3]]


def test_the_audit_and_the_review_name_the_first_change_and_the_value_of_today(repo):
    repo.commit({"AGENTS.md": "`MAX_TRIES` is 3.\n", "src/up.py": "MAX_TRIES = 3\n"})
    culprit = repo.commit({"src/up.py": "MAX_TRIES = 5\n"})[:7]
    repo.commit({"src/up.py": "import os\n\nMAX_TRIES = 10\n"})
    said = f"which commit `{culprit}` changed, and which is now `10` in `src/up.py:3`."

    assert [said in each.message for each in audit(repo).findings] == [True]
    assert [said in each.summary for each in review(repo).items] == [True]


def test_no_fix_is_offered_that_would_rewrite_a_settled_decision(repo):
    decision = entry("D-002", "Retry", decision="`MAX_TRIES` is 3.")
    repo.commit(healthy_install() | {DECISIONS: decisions(D1, decision), "up.py": "MAX_TRIES = 3"})
    repo.commit({"up.py": "MAX_TRIES = 10"})

    [finding] = [each for each in judge(repo).findings if each.needs_attention]

    assert (finding.code, finding.fix) == ("statement-outdated", None)
    assert "Supersede it" in finding.message


def test_list_shows_a_value_that_is_watched_and_not_one_that_never_held(repo):
    repo.commit({"AGENTS.md": "`A_1` is 3. `A_2` is 4.\n", "src/up.py": "A_1 = 3\nA_2 = 5\n"})

    with Repository.open(repo.path) as repository:
        [record] = list_records(repository, "HEAD", Config(), TODAY).records

    assert [each for each in record.states if each.startswith("value")] == ["value A_1 = 3"]


@pytest.mark.parametrize(
    ("colors", "ranks", "now"),
    [("amber: 1", "gold: 3", []), ("gold: 5", "gold: 4", ["5"]), ("gold: 1", "gold: 3", [])],
)
def test_a_dotted_name_takes_no_value_from_another_object(repo, colors, ranks, now):
    code = "const ranks = {{\n  {1},\n}};\nconst colors = {{\n  {0},\n}};\n".format
    repo.commit({"AGENTS.md": "`colors.gold` is 1.\n", "a.ts": code("gold: 1", "gold: 2")})
    repo.commit({"a.ts": code(colors, ranks)})

    for verdict in (judge(repo), audit(repo)):
        fixes = [each.fix.description for each in verdict.findings if each.fix]
        assert fixes == [f"Write `{value}`" for value in now]


@pytest.mark.parametrize("argument", [3, 5])
def test_a_default_changes_though_a_call_has_the_same_line(repo, argument):
    code = "def send(\n    max_tries={},\n):\n    pass\n\nsend(\n    max_tries={},\n)\n".format
    repo.commit({"AGENTS.md": "`max_tries` (default: 3)\n", "a.py": code(3, argument)})
    repo.commit({"a.py": code(5, argument)})

    assert [each.fix.description for each in judge(repo).findings] == ["Write `5`"]
