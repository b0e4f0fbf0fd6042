"""Repairs to what a request asks of the model."""
