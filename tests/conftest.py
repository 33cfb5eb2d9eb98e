"""What the tests of whole games share."""

from contextlib import ExitStack

import pytest


@pytest.fixture(params=["soft", "wgpu"])
def play(request):
    """Starts a Harness that is closed after the test, which runs once on each renderer."""
    # Imported here, as the packaging tests also run where the engine is not installed.
    from tussock.testing import Harness
    from tussock.values import BackendUnavailableError

    with ExitStack() as started:

        def play(app, **options):
            try:
                return started.enter_context(Harness(app, renderer=request.param, **options))
            except BackendUnavailableError as error:
                pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")

        yield play
