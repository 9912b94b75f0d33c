"""A version, as people write it, is held against the manifest that agreed with it."""

import json

import pytest

from tests.support.engine import apply_fixes, audit, judge, review


def node(**dependencies):
    return json.dumps({"dependencies": dependencies}, indent=2)


def changed(repo, text, before, after, file="AGENTS.md"):
    repo.commit({file: f"{text}\n", **before})
    repo.commit(after)
    return judge(repo)


def messages(verdict):
    return [each.message for each in verdict.findings]


PYTHON = "pyproject.toml", '[project]\nrequires-python = ">=3.11"\n', "3.11", "3.13"
REACT = "package.json", node(react="^18.3.1"), "18.3.1", "19.0.0"
GO = "go.mod", "module example.com/ferry\n\ngo 1.24.2\n", "1.24.2", "1.25.0"
NVM = ".nvmrc", "v20.11.0\n", "20.11.0", "22.1.0"
EDITION = "Cargo.toml", '[package]\nedition = "2021"\n', "2021", "2024"
JAVA = "build.gradle", "sourceCompatibility = JavaVersion.VERSION_1_8\n", "1_8", "17"
POM = "<properties><jdk>17</jdk><java.version>${jdk}</java.version></properties>"


def bumped(repo, text, path, manifest, old, new):
    return changed(repo, text, {path: manifest}, {path: manifest.replace(old, new)})


@pytest.mark.parametrize(
    ("text", "manifest", "mended"),
    [
        ("We need Python 3.11 or newer.", PYTHON, "We need Python 3.13 or newer."),
        ("- **Python version**: `3.11+`", PYTHON, "- **Python version**: `3.13+`"),
        ("Tested on python3.11-3.14.", PYTHON, "Tested on python3.13-3.14."),
        ("| UI | React | 18.x | 18 pages |", REACT, "| UI | React | 19.x | 18 pages |"),
        ("Keep `react@18.3`.", REACT, "Keep `react@19.0`."),
        ("[React](https://react.dev) 18 + Vite", REACT, "[React](https://react.dev) 19 + Vite"),
        ("Written in Go **1.24**.", GO, "Written in Go **1.25**."),
        ("A service in Go 1.24.", GO, "A service in Go 1.25."),
        ("Go is pinned to 1.24.", GO, "Go is pinned to 1.25."),
        ("Use version 1.24 of Go.", GO, "Use version 1.25 of Go."),
        ("| React | The pages | 18.3 |", REACT, "| React | The pages | 19.0 |"),
        ("- react (REACT) - v18", REACT, "- react (REACT) - v19"),
        ("We use the 2021 edition.", EDITION, "We use the 2024 edition."),
        ("We need Python\n3.11 or newer.", PYTHON, "We need Python\n3.13 or newer."),
        ("<b>Python</b>&nbsp;3.11", PYTHON, "<b>Python</b>&nbsp;3.13"),
        ("It runs on Go 1.24, in Docker.", GO, "It runs on Go 1.25, in Docker."),
        ("If you build it, use Go 1.24.", GO, "If you build it, use Go 1.25."),
        ("`ferry` needs Go 1.24.", GO, "`ferry` needs Go 1.25."),
        ("Linked: not yet\nLanguage: Go 1.24", GO, "Linked: not yet\nLanguage: Go 1.25"),
        ("We are on Java 8.", JAVA, "We are on Java 17."),
        ("```sh\nnvm use  # Node.js (v20)\n```", NVM, "```sh\nnvm use  # Node.js (v22)\n```"),
    ],
)
def test_the_fix_changes_only_the_number(repo, text, manifest, mended):
    verdict = bumped(repo, text, *manifest)

    apply_fixes(repo, verdict)

    assert repo.read("AGENTS.md") == f"{mended}\n"


@pytest.mark.parametrize(
    ("name", "path", "manifest"),
    [
        ("pnpm", "package.json", '{"packageManager": "pnpm@7.1.0+sha512.ab"}'),
        ("Next.js", "web/package.json", node(next="7.1.0")),
        ("Tailwind CSS", "pnpm-workspace.yaml", "catalog:\n  tailwindcss: ^7.1.0\n"),
        ("Django", "requirements/base.txt", "Django[argon2]<9,>=7.1  # web\n"),
        ("Flask", "setup.py", 'setup(install_requires=["click", "flask==7.1"])'),
        ("Symfony", "composer.json", '{"require": {"symfony/framework-bundle": "7.1.*"}}'),
        ("Scala", "build.sbt", 'scalaVersion := "7.1.0"\n'),
        ("Echo", "go.mod", "require (\n\tgithub.com/labstack/echo/v7 v7.1.0\n)\n"),
        ("MSRV", "Cargo.toml", '[workspace.package]\nrust-version = "7.1"\n'),
        ("Laravel", "composer.json", '{"require": {"laravel/framework": "^7.1"}}'),
        ("Ruby on Rails", "Gemfile", 'gem "rails", "~> 7.1"\n'),
        ("Ruby", ".tool-versions", "ruby 7.1.0\n"),
        ("JDK", "pom.xml", POM.replace("17", "7.1")),
        ("Spring Boot", "build.gradle.kts", 'id("org.springframework.boot") version "7.1.0"\n'),
        (".NET", "src/App.csproj", "<TargetFramework>net7.1</TargetFramework>"),
        ("PostgreSQL", "compose.yaml", "services:\n  db:\n    image: postgres:7.1-alpine\n"),
    ],
)
def test_each_ecosystem_is_read(repo, name, path, manifest):
    [message] = messages(bumped(repo, f"We use {name} 7.", path, manifest, "7.1", "8.0"))

    assert f"as `7`, which this pull request changes to `8` in `{path}" in message


@pytest.mark.parametrize(
    ("text", "manifest"),
    [
        ("React 18.", (*REACT[:3], "18.4.0")),
        ("React 17.", REACT),
        ("React 18.", (*REACT[:2], "{", "not JSON")),
        ("Node 20+.", NVM),
        ("- **Minimum**: Ruby 3.2, Node 20", NVM),
        ("Python 3.11.", (*PYTHON[:3], "3.10")),
        ("Maps are faster since Go 1.24.", GO),
        ("Go 1.24 introduced them.", GO),
        ("Use `b.Loop()` (Go 1.24+).", GO),
        ("The workaround was verified against `react@18.3.1`.", REACT),
        (
            "xUnit v3.",
            ("A.csproj", '<PackageReference Include="xunit.v3" Version="3.2"', "3.2", "4"),
        ),
        ("Maps are faster since\nGo 1.24.", GO),
        ("Go 1.24\nintroduced them.", GO),
        ("We need Node 20\nor newer.", NVM),
        ("On Go 1.24, this hangs.", GO),
        ("If you have Go 1.24, set this.", GO),
        ("An example title: Try Go 1.24", GO),
        ("`b.Loop()` needs Go 1.24.", GO),
        ("Go 1.24 is not supported.", GO),
        ("March: moved to Go 1.24.", GO),
        ("This fails in Go 1.24.", GO),
        ("A node 20 levels deep is too deep.", NVM),
        ("It helps with React v18/v19.", REACT),
        ("eslint-plugin-react 18.", REACT),
    ],
)
def test_what_is_still_true_or_never_was_is_left_alone(repo, text, manifest):
    assert messages(bumped(repo, text, *manifest)) == []


def test_in_a_monorepo_each_file_is_held_to_its_own_package(repo):
    packages = {f"{name}/package.json": node(react="18.0.0") for name in ("web", "docs")}
    notes = {f"{name}/AGENTS.md": "React 18.\n" for name in ("web", "docs")}

    verdict = changed(repo, "React 18.", packages | notes, {"web/package.json": node(react="19")})

    assert [each.path for each in verdict.findings] == ["web/AGENTS.md"]


def test_a_newer_sdk_may_build_for_the_same_target(repo):
    sdk = '{"sdk": {"version": "9.0.100"}}'
    before = {"global.json": sdk, "App.csproj": "<TargetFramework>net9.0</TargetFramework>"}

    assert messages(changed(repo, ".NET 9.", before, {"global.json": sdk.replace("9", "10")})) == []


def test_a_line_that_changes_with_every_release_is_told_how_to_stop_that(repo):
    manifest = "package.json", '{"version": "4.9.2"}', "4.9.2", "4.9.3"

    [message] = messages(bumped(repo, "**Version:** 4.9.2", *manifest))

    assert "It will differ again at the next release" in message


def test_an_audit_and_the_weekly_review_name_the_commit_that_made_it_untrue(repo):
    repo.commit({"AGENTS.md": "React 18.\n", "package.json": node(react="18.0.0")})
    repo.commit({"package.json": node(react="18.2.0")})
    cause = repo.commit({"package.json": node(react="19.0.0")})[:7]
    repo.commit({"package.json": node(react="20.0.0")})

    [message] = messages(audit(repo))

    assert cause in message
    assert "`20` in `package.json:3`" in message
    assert [cause in item.summary for item in review(repo).items] == [True]


def test_a_tool_that_leaves_several_manifests_is_named_with_the_records_own(repo):
    manifests = ["api/package.json", "web/package.json"]
    jest = dict.fromkeys(manifests, '{"devDependencies": {"jest": "^29.0.0"}}')
    repo.commit(jest | {"web/AGENTS.md": "Use Jest.\n"})
    repo.commit(dict.fromkeys(manifests, "{}"))

    assert ["from `web/package.json`" in each.message for each in judge(repo).findings] == [True]
