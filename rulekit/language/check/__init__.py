"""Resolves every name and infers every type."""
