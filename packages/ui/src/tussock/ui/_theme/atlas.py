"""Themes from a UI atlas whose elements are named after roles."""

from __future__ import annotations

from dataclasses import replace

from tussock.draw import NineSlice, UIAtlas
from tussock.values import Color, UnknownNameError

from .default import Scheme, default_theme
from .style import Insets, Look, Shape, State, Style, Theme

_SUFFIXES: dict[State, tuple[str, ...]] = {
    "idle": ("_idle", ""),
    "focused": ("_focus", "_focused"),
    "pressed": ("_pressed",),
    "disabled": ("_disabled",),
}
_GREYED = Color(170, 170, 170, 170)
_FALLBACK_ROLES = {"dialog": "panel", "icon_button": "button"}
"""A role with no elements of its own takes those of this other."""


def atlas_theme(atlas: UIAtlas, scheme: Scheme | None = None) -> Theme:
    """Returns the default theme, with the atlas's elements in place of its shapes.

    `ROLE` or `ROLE_idle`, `ROLE_focus`, `ROLE_pressed` and `ROLE_disabled` skin a role. One with no
    elements follows any skinned role that it resembles in the default theme.
    """
    base = default_theme(scheme)
    found = {role: _names(atlas, role, base) for role in base.roles}
    for role, fallback in _FALLBACK_ROLES.items():
        found[role] = found[role] or found[fallback]
    skinned = {role: _skinned(base[role], atlas, names) for role, names in found.items() if names}
    changes: dict[Look, Look] = {}
    for role, style in skinned.items():
        for state in _SUFFIXES:
            # A plain image is drawn for one size, and would not suit another role.
            before, stretches = (
                getattr(base[role], state),
                found[role].get("idle") not in atlas.images,
            )
            if before and before.back is not None and stretches:
                changes.setdefault(before, style.look(state))
    for role in base.roles:
        if role not in skinned:
            looks = {state: getattr(base[role], state) for state in _SUFFIXES}
            taken = {state: changes[look] for state, look in looks.items() if look in changes}
            skinned[role] = _padded_past_borders(base[role].but(**taken))
    return base.merge(skinned)


def element(atlas: UIAtlas, name: str) -> NineSlice:
    """Returns an atlas's nine-slice, or its image as a nine-slice that is stretched whole."""
    if name in atlas.images:
        return NineSlice(atlas.images[name], 0, stretch=True)
    if name not in atlas.nine_slices:
        raise UnknownNameError("atlas element", name, [*atlas.nine_slices, *atlas.images])
    return atlas.nine_slices[name]


def sized_for(style: Style, atlas: UIAtlas, name: str) -> Style:
    """Returns the style with the size of its idle element, if that is a plain image."""
    if (image := atlas.images.get(name)) is None:
        return style
    return style.but(min_width=image.width * atlas.scale, min_height=image.height * atlas.scale)


def _names(atlas: UIAtlas, role: str, theme: Theme) -> dict[State, str]:
    names: dict[State, str] = {}
    for state, suffixes in _SUFFIXES.items():
        for name in (role + suffix for suffix in suffixes):
            another_role = name != role and name in theme.roles
            if (name in atlas.nine_slices or name in atlas.images) and not another_role:
                names.setdefault(state, name)
    return names


def _skinned(style: Style, atlas: UIAtlas, names: dict[State, str]) -> Style:
    looks: dict[str, Look | None] = {
        state: replace(style.look(state), back=element(atlas, name))
        for state, name in names.items()
    }
    if idle := looks.get("idle"):
        style = sized_for(style, atlas, names["idle"])
        looks.setdefault("disabled", replace(style.look("disabled"), back=idle.back, tint=_GREYED))
        if "focused" not in looks:
            # The focus must stay visible, so its ring's colour passes to the text.
            own = style.look("focused")
            ring = own.back.border if style.focused and isinstance(own.back, Shape) else None
            looks["focused"] = replace(own, back=idle.back, color=ring or own.color)
        looks.setdefault("pressed", None)
    if pressed := looks.get("pressed"):
        # The default's colour for it was chosen against a fill that has gone.
        looks["pressed"] = replace(pressed, color=style.look("focused").color)
    return _padded_past_borders(style.but(**looks))


def _padded_past_borders(style: Style) -> Style:
    """Returns the style with enough padding to keep its content off its borders."""
    pad = Insets.of(style.padding)
    backs = [style.look(state).back for state in _SUFFIXES]
    borders = [back.border for back in backs if isinstance(back, NineSlice)]
    if not (borders and any(pad)):
        return style
    left, top, right, bottom = map(max, zip(*borders, strict=True))
    return style.but(
        padding=tuple(map(max, pad, (max(left, right), top, max(left, right), bottom)))
    )
