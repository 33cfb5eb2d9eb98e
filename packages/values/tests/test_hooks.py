import functools
from typing import final

import pytest

from tussock.values import hook
from tussock.values.backend import check_hooks, overrides


class Base:
    def __init_subclass__(cls):
        check_hooks(cls)

    @hook
    def on_update(self, dt): ...

    @final
    def update(self, dt): ...

    @final
    def free(self): ...


def define(*bases, **members):
    return type("Hero", (*bases, Base), members)


def method(self, dt): ...


def decorated(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def generator(self, dt):
    yield


async def coroutine(self, dt): ...


def test_only_a_class_with_its_own_or_an_inherited_body_overrides_a_hook():
    parent = define(on_update=method)
    classes = [Base, define(), parent, define(parent), object]
    assert [overrides(cls, "on_update") for cls in classes] == [False, False, True, True, False]


@pytest.mark.parametrize(
    "body",
    [lambda self, delta: 0, lambda self, dt, extra=1: 0, lambda *rest: 0, decorated(method)],
)
def test_any_signature_that_takes_the_call_is_accepted(body):
    assert overrides(define(on_update=body), "on_update")


@pytest.mark.parametrize(
    "body",
    [lambda self: 0, lambda dt: 0, lambda self, dt, more: 0, lambda self, *, dt: 0],
)
def test_a_wrong_signature_is_answered_with_the_right_one(body):
    with pytest.raises(TypeError, match=r"Hero\.on_update .* `def on_update\(self, dt\)`"):
        define(on_update=body)


@pytest.mark.parametrize("body", [generator, coroutine])
def test_a_hook_whose_body_would_never_run_is_refused(body):
    with pytest.raises(TypeError, match="no async or yield"):
        define(on_update=body)


@pytest.mark.parametrize("name", ["on_udpate", "onUpdate", "onupdate", "On_Update"])
def test_a_misspelt_hook_is_answered_with_the_nearest(name):
    with pytest.raises(TypeError, match=rf"Hero\.{name} is not a hook.*Did you mean on_update"):
        define(**{name: method})


def test_a_misspelt_hook_is_found_in_a_mixin():
    with pytest.raises(TypeError, match="on_updat is not a hook"):
        define(type("Mixin", (), {"on_updat": method}))


def test_data_properties_and_private_methods_may_be_called_on_anything():
    cls = define(on_ground=True, on_fire=property(method), _on_hit=method, _on_update=method)
    assert not overrides(cls, "on_update")


@pytest.mark.parametrize(("name", "fix"), [("update", "on_update instead"), ("free", "another")])
@pytest.mark.parametrize("member", [method, 0])
def test_replacing_a_final_method_names_the_way_out(name, fix, member):
    with pytest.raises(TypeError, match=fix):
        define(**{name: member})


def test_a_subclass_may_declare_hooks_which_are_then_checked():
    parent = define(on_hit=hook(lambda self, damage: None))
    assert overrides(define(parent, on_hit=method), "on_hit")
    with pytest.raises(TypeError, match="wrong arguments"):
        define(parent, on_hit=lambda self: None)
