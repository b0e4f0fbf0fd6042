"""Repairs to the messages and their parts. `sequence.py` has their order."""
