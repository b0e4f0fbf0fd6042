# Written by `make generate` from schemas/. Edit those, not this file.
"""msgspec structs for the neutral form (`core`) and for each wire format, one module each."""
