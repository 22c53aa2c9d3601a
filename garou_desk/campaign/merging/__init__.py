"""Merging two copies of one campaign. docs/merging.md explains the method."""
