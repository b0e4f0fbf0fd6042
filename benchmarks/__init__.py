"""Time turnwire beside its peers: `python -m benchmarks --help`."""
