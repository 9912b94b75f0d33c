"""What a path says about its file: its language, and whether it is a test or somebody else's.

Files are judged by name alone, since in a blobless clone even a size costs a download.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re


class Language(NamedTuple):
    # Code defines names, settings define dotted keys, and templates only use either.
    role: Literal["code", "settings", "template", "text"]
    layout: str = ""  # its row in `claims/code/formatting/syntax.py`
    family: str = ""  # a rename may change the suffix within one
    is_typed: bool = True  # by people, so that it is small enough to download unasked


# By suffix, by the whole name of a file without one, or by the name on a code fence.
_LANGUAGES = {
    "python py pyi": Language("code", "python", "python"),
    "pyx": Language("code", family="python"),
    "pyw bzl bazel star": Language("code", "python"),
    "javascript typescript js jsx mjs cjs ts tsx mts cts": Language("code", "script", "script"),
    "vue svelte astro": Language("code", family="script"),
    "c h cc cpp cxx hh hpp m mm cu": Language("code", "braces", "c"),
    "cs proto": Language("code", "braces"),
    "java": Language("code", "braces", "jvm"),
    "kt kts scala groovy gradle": Language("code", "go", "jvm"),
    "go swift dart": Language("code", "go"),
    "rs": Language("code", "rust"),
    "php": Language("code", "php"),
    "rb rake": Language("code", "ruby"),
    "ex exs": Language("code", "hash comments", "elixir"),
    "r jl lua": Language("code", "hash comments"),
    "clj cljs cljc": Language("code", family="clojure"),
    "sh bash zsh": Language("code", "shell", "shell"),
    "tf hcl": Language("code", "settings", "terraform"),
    "sql": Language("code", "sql", is_typed=False),
    "fs pl pm hs ml erl elm zig nim nix sol fish ps1 gd el vim": Language("code"),
    "graphql gql prisma cmake mk": Language("code"),
    "json jsonc json5": Language("settings", "script", is_typed=False),
    "yml yaml": Language("settings", "yaml", "yaml"),
    "toml": Language("settings", "settings", "ini"),
    "ini cfg": Language("settings", "ini", "ini"),
    "conf": Language("settings", family="ini"),
    "properties": Language("settings", "ini", is_typed=False),
    "xml": Language("settings", "markup", is_typed=False),
    "env example sample": Language("settings", is_typed=False),
    "css scss less": Language("template", "css", "css"),
    "sass": Language("text", family="css"),
    "html": Language("template", "markup", is_typed=False),
    "dockerfile": Language("template", "shell", is_typed=False),
    "erb j2 jinja tmpl tpl hbs csproj plist bat cmd in": Language("template", is_typed=False),
    "makefile justfile rakefile": Language("template", is_typed=False),
    "md mdx markdown rst adoc": Language("text", "prose", "prose"),
    "txt readme license": Language("text", "prose", is_typed=False),
    "tex": Language("text"),
    "gemspec gemfile": Language("text", "ruby", is_typed=False),
    "tfvars": Language("text", "settings", is_typed=False),
    "htm svg": Language("text", "markup", is_typed=False),
    "csv tsv diff patch": Language("text", "verbatim", is_typed=False),
}
_BY_SUFFIX = {suffix: row for suffixes, row in _LANGUAGES.items() for suffix in suffixes.split()}
_UNKNOWN = Language("text", is_typed=False)

_TEST = lazy_re(
    r"(?:^|/)(?:tests?|__tests__|specs?|testdata)/|(?:^|/)test_|[._](?:test|spec)\.|[a-z]Tests?\.\w+$"
)
_GENERATED = lazy_re(r"[.-](?:lock|min|bundle|shrinkwrap)\.\w+$|(?:^|/)(?:dist|node_modules)/")
_BULKY = lazy_re(r"(?:^|/)(?:assets|vendor|min)/")
_MIGRATION = lazy_re(r"(?:^|/)(?:migrations|db/(?:migrate|data)|alembic/versions)/", re.I)
_FOREIGN = lazy_re(
    r"(?:^|/)[._]{0,2}(?:(?:test[-_])?fixtures?|test[-_]?data|snapshots|node_modules|vendor(?:ed)?"
    r"|third[-_]?party|site-packages|archived?|archives"
    r"|(?:[a-z0-9]++[-_])?test[-_]app)_{0,2}/",
    re.IGNORECASE,
)
_SAMPLE = lazy_re(
    r"(?:^|/)[_.]*+(?:(?:[a-z0-9]++[-_])?(?:tests?|fixtures?)|test[-_]?data"
    r"|examples?|samples?|templates?|vendor(?:ed)?|third[-_]?party|node_modules)_*+(?:/|$)",
    re.IGNORECASE,
)
_NO_MANIFEST = (
    *(".md", ".mdx", ".rst", ".js", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".css", ".scss"),
    *(".html", ".erb", ".rb", ".py", ".go", ".rs", ".java", ".cs", ".php", ".c", ".h", ".cpp"),
    *(".sh", ".sql", ".tf", ".lock", "-lock.json", "-lock.yaml", ".snap", ".png", ".svg"),
)
_MANIFESTS_IN_CODE = ("task", "noxfile", "setup.py", "dockerfile")
_CACHED_PATHS = 1 << 15  # an audit asks again for each commit that wrote a line


def suffix_of(path: str) -> str:
    """In lower case, and without the dot. For a name such as `Makefile`, the name."""
    return name_of(path).rpartition(".")[2].lower()


def language_of(path: str) -> Language:
    return _BY_SUFFIX.get(suffix_of(path), _UNKNOWN)


@lru_cache(_CACHED_PATHS)
def role_of(path: str) -> str:
    """Its language's role. What a build writes is mere text."""
    role = language_of(path).role
    return "text" if role == "text" or _GENERATED.search(path) else role


def is_source(path: str) -> bool:
    """Whether people type such a file, so that it is small enough to download unasked."""
    return language_of(path).is_typed and not (_GENERATED.search(path) or _BULKY.search(path))


def may_be_manifest(path: str) -> bool:
    """Tells most files from one without the manifests' tables, which are slow to load and try."""
    return not path.endswith(_NO_MANIFEST) or any(map(path.lower().count, _MANIFESTS_IN_CODE))


@lru_cache(_CACHED_PATHS)
def is_migration(path: str) -> bool:
    """Whether it is a step of a database's history, which keeps names that the code has lost."""
    return bool(_MIGRATION.search(path))


@lru_cache(_CACHED_PATHS)
def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


@lru_cache(_CACHED_PATHS)
def is_foreign(path: str) -> bool:
    """Whether it lies among fixtures, vendored code or archives, so is not today's own code."""
    return bool(_FOREIGN.search(path))


@lru_cache(_CACHED_PATHS)
def is_sample(path: str) -> bool:
    """Whether it lies among tests, examples, templates or vendored code, so decides nothing."""
    return bool(_SAMPLE.search(path))
