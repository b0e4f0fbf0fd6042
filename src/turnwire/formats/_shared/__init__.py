"""What several formats of one vendor have in common."""
