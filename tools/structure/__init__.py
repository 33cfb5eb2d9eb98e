"""Checks the structure inside the packages: import cycles, and private access across folders."""
