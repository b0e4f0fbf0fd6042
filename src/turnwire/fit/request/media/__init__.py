"""Repairs to images, audio and documents."""
