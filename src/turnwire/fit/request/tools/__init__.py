"""Repairs to the tools, their names and the choice among them."""
