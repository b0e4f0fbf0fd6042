"""The repairs to a reply, whole or streamed."""
