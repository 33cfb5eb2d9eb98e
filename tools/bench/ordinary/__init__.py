"""Ordinary game code, written as the manual teaches, and timed beside its fastest peer.

Each file of cases holds Tussock's side and the peers' sides of one subject. Its `CORE` cases never
change, so that their mean compares from one release to the next. Add a new case to a `MORE` list.
"""
