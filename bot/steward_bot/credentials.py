"""The App's credentials: from the environment, else as the setup page saved them."""

import json
import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from steward_core.errors import StewardError
from steward_core.quoting import quote

SAVED_FILE = "credentials.json"
SAVED_FORMAT = 1

_APP_ID, _SECRET, _KEY = "STEWARD_APP_ID", "STEWARD_WEBHOOK_SECRET", "STEWARD_PRIVATE_KEY"


class SettingError(StewardError):
    """A setting is missing or bad. The message names it, and never holds a secret."""


@dataclass(frozen=True, slots=True)
class Credentials:
    app_id: str  # the App's number, or its client id
    private_key: str = field(repr=False)  # PEM
    webhook_secret: str = field(repr=False)  # may be empty, except for `serve`


def load_credentials(env: Mapping[str, str], data_dir: Path) -> Credentials | None:
    """The environment's credentials if it holds any part of them, else the saved ones."""
    app_id, secret, key = env.get(_APP_ID), _secret(env, _SECRET), _secret(env, _KEY)
    if not (app_id or secret or key):
        return _load_saved(data_dir / SAVED_FILE)
    if not app_id:
        raise SettingError(f"{_APP_ID} is not set.")
    if not re.fullmatch(r"[0-9]+|Iv[\w.]+", app_id):
        raise SettingError(f"{_APP_ID} must be the App's number, or its client id.")
    if not key:
        raise SettingError(f"{_KEY} is not set (nor {_KEY}_FILE).")
    return Credentials(app_id, _checked_key(key, _KEY if _KEY in env else f"{_KEY}_FILE"), secret)


def save_credentials(data_dir: Path, credentials: Credentials) -> Path:
    """Saves the credentials atomically, in a file that only this user can read."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=data_dir, prefix=".saving-", delete=False) as draft:
        json.dump({"format": SAVED_FORMAT, **asdict(credentials)}, draft, indent=2)
        draft.flush()
        os.fsync(draft.fileno())
    return Path(draft.name).replace(data_dir / SAVED_FILE)


def _secret(env: Mapping[str, str], name: str) -> str:
    path = env.get(f"{name}_FILE")
    if path is None:
        return env.get(name, "")
    if name in env:
        raise SettingError(f"{name} and {name}_FILE are both set; keep one.")
    try:
        value = Path(path).expanduser().read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        # The value is left out: it may be the secret itself, put in the wrong variable.
        raise SettingError(f"{name}_FILE cannot be read: {error.strerror}.") from None
    if not value:
        raise SettingError(f"{name}_FILE names an empty file.")
    return value


def _checked_key(text: str, source: str) -> str:
    # Env files and hosting dashboards often hold the key on one line.
    pem = text.replace("\\n", "\n").strip() + "\n"
    try:
        key = load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise SettingError(f"{source} must hold the text of the App's RSA key (its .pem file).")
    return pem


def _load_saved(path: Path) -> Credentials | None:
    where = f"{quote(path)} (in STEWARD_DATA_DIR)"
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] != SAVED_FORMAT:
            raise SettingError(f"{where} was saved by a newer Context Steward; upgrade.")
        key = _checked_key(str(saved["private_key"]), where)
        return Credentials(str(saved["app_id"]), key, str(saved["webhook_secret"]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise SettingError(f"{where} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise SettingError(
            f"{where} is damaged; restore it, or delete it and register again."
        ) from None
