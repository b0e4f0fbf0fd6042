"""What the formats share, so that each of them is only tables and small functions."""
