"""Brings a manifest's name for a package, and a writer's, to one key."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from steward_core.claims.manifests.requirements import Requirement

OWN = "version"  # the key of the repository's own package

# What else people and manifests call each, in lower case and without punctuation.
_ALIASES = {
    "go": "golang",
    "python": "cpython requirespython pythonversion",
    "node": "nodeversion enginesnode",
    "rust": "rustc msrv rustversion",
    "java": "jdk openjdk jvm temurin eclipsetemurin",
    "net": "dotnet netcore aspnet aspnetcore",
    "postgres": "postgresql",
    "mongo": "mongodb",
    "kotlin": "orgjetbrainskotlinjvm",
    "rails": "rubyonrails",
    "springboot": "springbootstarterparent orgspringframeworkboot",
    "entityframeworkcore": "efcore",
    "sveltekit": "sveltejskit",
    "reactquery": "tanstackquery",
    "reactrouter": "reactrouterdom",
    "mui": "materialui muimaterial",
    "biome": "biomejsbiome",
    "connect": "connectrpc",
    "typescript": "ts",
    "symfony": "symfonyframeworkbundle",
    "junit": "junitjupiter junitjupiterapi junitbom",
}
_KEY_OF = {alias: key for key, aliases in _ALIASES.items() for alias in aliases.split()}
_IMPLIED_BY = {OWN: "release", "edition": "rust"}  # as in "Latest release: 1.2" and "Rust 2021"
_RUNTIMES = {"go", "python", "node", "rust", "java", "net", "ruby", "php", "bun", "deno", OWN}
# Under a vendor's name these say nothing, as in `@angular/core` and `laravel/framework`.
_GENERIC = {"core", "cli", "client", "framework", "test", "sdk", "api", "common", "server"}
_MAJOR_SUFFIX = re.compile(r"[/.]v\d++$")
_AFFIX = re.compile(
    r"^(?:go|py|python|node|django)[-_]|[-_.](?:go|py|rs|rails|ruby|orm|core|binary)$"
)
_PUNCTUATION = bytes(b for b in range(256) if not bytes([b]).isalnum() and b != ord("#"))


def squeezed(text: str) -> str:
    return text.encode(errors="replace").lower().translate(None, _PUNCTUATION).decode()


@lru_cache(1 << 14)
def package_key(name: str) -> str:
    """`Next.js` and `next` have one key, as have `Tailwind CSS` and `tailwindcss`."""
    key = squeezed(name)
    stem = key.removesuffix("js").removesuffix("css")
    key = stem if len(stem) > 1 and key != "postcss" else key
    return _KEY_OF.get(key, key)


@lru_cache(1 << 14)
def keys_of(requirement: Requirement) -> frozenset[str]:
    """All that a writer may call it."""
    if requirement.role == "own":
        return frozenset([OWN])
    name = _MAJOR_SUFFIX.sub("", requirement.name.lower())
    *above, last = re.split("[/:]", name)
    if above == ["@types"]:
        return frozenset()
    if above and last in _GENERIC:
        short = [above[-1]]
    elif name.startswith("@") and "-" not in last:
        short = []  # `@sentry/react` is not React
    else:
        short = [last, _AFFIX.sub("", last), last.removeprefix("microsoft.")]
    derived = set(map(package_key, short)) - _RUNTIMES - _GENERIC
    return frozenset({package_key(name), *derived} - {"", OWN})


def key_test(keys: Collection[str]) -> Callable[[str], bool]:
    """A quick test that is false only for a text that spells none of the keys."""
    spellings = [each for key in keys for each in (key, *_ALIASES.get(key, "").split())]
    spellings += (word for key, word in _IMPLIED_BY.items() if key in keys)

    def has_key(text: str) -> bool:
        letters = squeezed(text)
        return any(each in letters for each in spellings)

    return has_key
