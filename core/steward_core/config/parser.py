"""From the bytes of a configuration file to its settings, or to what is wrong with it."""

from steward_core.config.model import CONFIG_PATH, Config, Problem
from steward_core.quoting import plural, quote

MAX_CONFIG_BYTES = 64 * 1024


def parse_config(data: bytes) -> tuple[Config, tuple[Problem, ...]]:
    """With any problem, the settings are the defaults: half a configuration would surprise."""
    # Imported here so that a repository without the file does not wait for PyYAML.
    from steward_core.config.reader import read_config
    from steward_core.text.bounded_yaml import YamlError, compose

    try:
        document = compose(data, MAX_CONFIG_BYTES)
    except YamlError as error:
        return Config(), (Problem(error.line, error.reason),)
    return (Config(), ()) if document is None else read_config(document)


def load_config(data: bytes | None, origin: str = CONFIG_PATH, quotable: bool = True) -> Config:
    """The settings in force. Unless `quotable`, the note on a broken file holds none of it."""
    if data is None:
        return Config()
    config, problems = parse_config(data)
    if not problems:
        return config
    note = f"The default settings apply, because {quote(origin)} is not valid."
    return Config(fallback_note=f"{note} {_first(problems)}" if quotable else note)


def _first(problems: tuple[Problem, ...]) -> str:
    first = problems[0]
    place = f"Line {first.line}: " if first.line else ""
    others = f" It has {plural(len(problems) - 1, 'more problem')}." if problems[1:] else ""
    return f"{place}{first.message}{others}"
