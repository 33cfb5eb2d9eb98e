"""Catalog files, read as GNU gettext reads them."""
