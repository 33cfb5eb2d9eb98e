"""Recognises keys, tokens and passwords, by a file's name or by what it holds."""

import codecs
import re
from pathlib import Path

# Games have key.png, keys.json, env.tsx and secret_room.tmx, so no word counts by itself.
_NAME = re.compile(
    r"""
    (
        .*\.(pem|key|p8|p12|pkcs12|pfx|pk8|ppk|pvk|snk|jks|keystore|keychain(-db)?|kdbx|gpg)
        | .*\.(ovpn|env|mobileprovision|provisionprofile|tfstate|tfvars)
        | id_(rsa|dsa|ecdsa|ed25519)([-_.].*)?
        | \.env\..* | env\.(local|dev(elopment)?|prod(uction)?|staging) | (passwords|token)\.txt
        | \.envrc | [._]netrc | \.(pypirc|npmrc|pgpass|htpasswd|git-credentials)
        | (secrets|.*credentials|client[-_]secrets?[^.]*|service[-_]?account[^.]*
           |api[-_]?(key|token)s?)(\.(json|toml|ya?ml|ini|cfg|conf|csv|txt|xml))?
        | client_secret_.*\.json | butler_creds | ssfn\d+
    )
    (\.(bak|old|txt))?
    """,
    re.VERBOSE,
)
# A private key in DER (PKCS #1, #8 or #12, or SEC 1), and Java's and KeePass's key stores.
_BINARY = re.compile(
    rb"\x30(\x82..|\x81.|[^\x81\x82])\x02\x01(\x00\x30|\x00\x02\x82|\x03\x30\x82|\x01\x04\x20)"
    rb"|\xfe\xed\xfe\xed|\x03\xd9\xa2\x9a",
    re.DOTALL,
)
# Each starts with a literal, which `re` finds far faster than one of several alternatives.
_TOKENS = (
    rb"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY",
    rb"---- BEGIN SSH2 ENCRYPTED PRIVATE KEY",
    rb"PuTTY-User-Key-File-\d",
    rb"AGE-SECRET-KEY-1[A-Z0-9]{20}",
    rb"AKIA(?<![\w+/]AKIA)[A-Z0-9]{16}(?![\w+/=])",  # Alone, and not part of a map's Base64.
    rb"gh[pousr]_[A-Za-z0-9]{30}",
    rb"github_pat_\w{30}",
    rb"glpat-[\w-]{20}",
    rb"pypi-AgE[\w-]{30}",
    rb"npm_[A-Za-z0-9]{36}",
    rb"xox[abprs]-\d[\w-]{20}",
    rb"sk_live_\w{20}",
    rb"sk-((ant|proj)-[\w-]{30}|[A-Za-z0-9]{48})",
    rb"AIza(?<![\w+/]AIza)[\w-]{35}(?![\w+/=])",
    rb"discord(app)?\.com/api/webhooks/\d+/[\w-]{30}",
    rb"://[\w.%-]{1,64}:[^\s/@:{}$<>\"']{3,128}@\w",
)
# A setting such as STEAM_API_KEY = "0a1b...", whose value is long and has a digit.
_VALUE = rb"""["']?[ \t]*[:=][ \t]*["']?(?=[a-z+/=_.-]{0,64}\d)[\w+/=.-]{16}"""
_SETTINGS = (
    rb"api[-_]?(key|token|secret)",
    rb"secret[-_]?(access[-_]?)?key",
    rb"private[-_]?key",
    rb"client[-_]?secret",
    *(kind + rb"[-_]?token" for kind in (rb"access", rb"auth", rb"refresh", rb"bot")),
    rb"password",
)
# These words have other uses in a game, so the value must be long and unbroken.
_UNBROKEN_VALUE = rb"""["']?[ \t]*[:=][ \t]*["']?(?=[a-z]{0,31}\d)[a-z0-9]{32}"""
_VAGUE_SETTINGS = (rb"token", rb"secret", rb"steam[-_]?key")
_HEAD_BYTES = 4096
_BLOCK_BYTES = 1 << 20


def holds_credentials(path: Path) -> bool:
    """Returns whether the file, or the one that it links to, looks like a key or contains one."""
    is_code = path.suffix == ".py"
    if not is_code and any(_NAME.fullmatch(each.name.lower()) for each in (path, path.resolve())):
        return True
    with path.open("rb") as file:
        block = file.read(_HEAD_BYTES)
        if _BINARY.match(block):
            return True
        if b"\0" in block and not block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return False
        while True:
            more = file.read(_BLOCK_BYTES)
            # Without its zeros, the ASCII in a UTF-16 file reads as it does in any other.
            if _has_secret((block + more).replace(b"\0", b"")):
                return True
            if len(more) < _BLOCK_BYTES:
                return False
            block = more[-_HEAD_BYTES:]


def _has_secret(text: bytes) -> bool:
    lower = text.lower()
    return (
        any(re.search(token, text) for token in _TOKENS)
        or any(re.search(setting + _VALUE, lower) for setting in _SETTINGS)
        or any(re.search(setting + _UNBROKEN_VALUE, lower) for setting in _VAGUE_SETTINGS)
    )
