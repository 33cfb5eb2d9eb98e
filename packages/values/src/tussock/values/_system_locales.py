"""The user's languages, asked of the system directly, for any platform to give."""

import ctypes
import os
import re
import sys
from ctypes import c_bool, c_char_p, c_long, c_uint32, c_ulong, c_void_p

_NAME = re.compile(
    r"(?P<language>[a-z]{2,3})(?:[-_](?P<script>[a-z]{4}))?(?:[-_](?P<region>[a-z]{2}|\d{3}))?"
    r"(?:[-_][\w-]*)?(?:\.[^@]*)?(?:@(?P<modifier>.*))?",
    re.IGNORECASE | re.ASCII,
)
_SCRIPT_OF_MODIFIER = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}
_CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"


def system_locales() -> tuple[str, ...]:
    """Returns the user's languages as BCP 47 tags, best first and each once."""
    if sys.platform == "win32":
        names = _ask_windows(ctypes.WinDLL("kernel32"))
    elif sys.platform == "darwin":
        names = _ask_macos(ctypes.CDLL(_CORE_FOUNDATION))
    else:
        names = _ask_environment()
    return tuple(dict.fromkeys(filter(None, map(_tag, names))))


def _tag(name: str) -> str | None:
    """Returns `sr-Latn-RS` for `sr_RS.UTF-8@latin`, or None for a name such as `C`."""
    match = _NAME.fullmatch(name)
    if match is None:
        return None
    script = match["script"] or _SCRIPT_OF_MODIFIER.get(match["modifier"], "")
    parts = match["language"].lower(), script.title(), (match["region"] or "").upper()
    return "-".join(filter(None, parts))


def _ask_environment() -> list[str]:
    """Reads LANGUAGE and then the locale, as GNU gettext does. The C locale turns both off."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale in ("C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), locale]


def _ask_windows(kernel32: ctypes.CDLL) -> list[str]:
    ask = kernel32.GetUserPreferredUILanguages
    by_name = 0x8  # MUI_LANGUAGE_NAME
    count, length = ctypes.pointer(c_ulong()), ctypes.pointer(c_ulong())
    if not ask(by_name, count, None, length):
        return []
    names = ctypes.create_unicode_buffer(length[0])
    if not ask(by_name, count, names, length):
        return []
    return ctypes.wstring_at(names, len(names)).split("\0")


def _ask_macos(foundation: ctypes.CDLL) -> list[str]:
    copy = ctypes.CFUNCTYPE(c_void_p)(("CFLocaleCopyPreferredLanguages", foundation))
    count = ctypes.CFUNCTYPE(c_long, c_void_p)(("CFArrayGetCount", foundation))
    item = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_long)(("CFArrayGetValueAtIndex", foundation))
    read = ctypes.CFUNCTYPE(c_bool, c_void_p, c_char_p, c_long, c_uint32)(
        ("CFStringGetCString", foundation)
    )
    release = ctypes.CFUNCTYPE(None, c_void_p)(("CFRelease", foundation))
    utf8 = 0x08000100  # kCFStringEncodingUTF8
    languages = copy()
    if not languages:
        return []
    name = ctypes.create_string_buffer(128)
    names = [
        name.value.decode()
        for index in range(count(languages))
        if read(item(languages, index), name, len(name), utf8)
    ]
    release(languages)
    return names
