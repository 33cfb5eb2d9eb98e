"""A sprite shows its image as that is now, and the tree keeps none that is no longer shown."""

import weakref

import pytest

from tussock.draw import Animation, Image, SpriteSheet
from tussock.scenegraph import AnimatedSprite, Component, Sprite


def test_images_that_are_set_while_nothing_is_drawn_are_not_kept(stage, look, image):
    stage.root.add_node(Sprite(image, anchor=(0, 0)))
    minimap, links = stage.root.add_node(Sprite(image, anchor=(0, 0))), []
    look(stage)
    for width in range(1, 51):
        minimap.image = Image.solid(width, 2)
        links.append(weakref.ref(minimap.image.texture))
        stage.tick(0.1)
    assert sum(link() is not None for link in links) == 1
    assert look(stage).boxes == [(0, 0, 8, 4), (0, 0, 50, 2)]


def test_a_reloaded_image_shows_even_if_a_hook_raises(stage, look, image):
    class Fails(Component):
        def on_assets_reloaded(self):
            raise KeyError("walk")

    stage.root.add_component(Fails())
    stage.root.add_node(Sprite(image, anchor=(0, 0)))
    look(stage)
    image.width = 5
    with pytest.raises(KeyError):
        stage.assets_reloaded()
    assert look(stage).boxes == [(0, 0, 5, 4)]


def test_an_animation_that_goes_on_replaces_an_image_set_while_it_was_stopped(stage, image):
    sheet = SpriteSheet(Image.solid(2, 2), 2, 2, {"stand": Animation([0], fps=1)})
    sprite = stage.root.add_node(AnimatedSprite(sheet, "stand"))
    stage.tick(0.1)
    sprite.stop()
    sprite.image = image
    sprite.play("stand")
    stage.tick(0.1)
    assert sprite.image is sheet.frames[0]
