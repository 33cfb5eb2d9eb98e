"""The debug view and the statistics. A release build imports nothing in this folder."""
