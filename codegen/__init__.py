"""What `make generate` runs: schemas in, the package `turnwire_types` out."""
