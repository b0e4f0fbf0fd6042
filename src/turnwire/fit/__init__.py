"""Make a neutral document acceptable to a target. Each repair is reported, and leaves valid input alone."""
