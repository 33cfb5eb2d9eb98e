"""Scripts, which are `async def` functions that the tick drives."""
