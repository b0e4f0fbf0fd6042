"""Signatures go to their issuer, intact, and to nobody else."""
