"""The installation's signing keys: `keys/1.pem`, `keys/2.pem` and so on. The last one signs."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings
from django.core.exceptions import ValidationError

from ledger.manifests import storage
from standards.manifest import signing


class Key(NamedTuple):
    number: int
    fingerprint: str
    public_pem: str
    is_current: bool


def signing_key() -> Ed25519PrivateKey:
    """The current key, which is made if there is none."""
    path = _path(_last_number())
    key = _load(path)
    if not isinstance(key, Ed25519PrivateKey):
        raise ValidationError(f"{path} holds no private key. Restore it, or rotate the key.")
    return key


def public_keys() -> list[Key]:
    """The current key, then those that it replaced."""
    last, found = _last_number(), []
    for number in sorted(_numbers(), reverse=True):
        if key := _public_key(number):
            fingerprint, text = signing.fingerprint(key), signing.public_pem(key)
            found.append(Key(number, fingerprint, text, is_current=number == last))
    return found


def rotate() -> None:
    """Of the old key only the public half is kept, so that it can sign nothing more."""
    old = _last_number()
    _create(old + 1)
    if key := _public_key(old):
        with storage.draft() as draft:
            draft.write(signing.public_pem(key).encode())
            storage.keep(draft, _path(old))


def _path(number: int) -> Path:
    return Path(settings.DATA_DIR, "keys", f"{number}.pem")


def _numbers() -> list[int]:
    return [int(path.stem) for path in _path(1).parent.glob("*.pem") if path.stem.isdecimal()]


def _last_number() -> int:
    if not _numbers():
        _create(1)
    return max(_numbers())


def _create(number: int) -> None:
    key = Ed25519PrivateKey.generate()
    content = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    # Processes that start together share the key of whichever comes first.
    with storage.draft() as draft, suppress(FileExistsError):
        draft.write(content)
        storage.keep(draft, _path(number), replace=False)


def _load(path: Path) -> object:
    content = path.read_bytes()
    with suppress(ValueError, TypeError):
        if b"PRIVATE KEY" in content:
            return pem.load_pem_private_key(content, password=None)
        return signing.read_public_key(content)
    return None


def _public_key(number: int) -> Ed25519PublicKey | None:
    key = _load(_path(number))
    public = key.public_key() if isinstance(key, Ed25519PrivateKey) else key
    return public if isinstance(public, Ed25519PublicKey) else None
