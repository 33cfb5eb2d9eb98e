"""Ready-made widgets for a settings screen: language, volume, fullscreen and controls."""
