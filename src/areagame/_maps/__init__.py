"""Importing and editing maps."""
