"""What the installed official SDKs know and the provider schemas lack."""
