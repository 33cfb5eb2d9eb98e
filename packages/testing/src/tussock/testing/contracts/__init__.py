"""Test suites that any backend, ours or yours, must pass. They need pytest."""
