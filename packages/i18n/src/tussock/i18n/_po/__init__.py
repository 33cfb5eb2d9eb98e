"""Catalog files, read as GNU gettext reads them and written back without loss.

Games and tools share this one model. Babel's own would lose data: its parser gives a wrong
translation for a missing quote, a repeated message or an octal escape, and its Catalog has no place
for unknown header fields or an obsolete entry's flags.
"""
