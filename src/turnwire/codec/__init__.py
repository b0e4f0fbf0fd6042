"""Bytes, dicts and SDK objects to structs, and back."""
