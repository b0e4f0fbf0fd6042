"""Checks that reach beyond `make test`: the SDKs' types, stored conversations, packaging and other languages."""
