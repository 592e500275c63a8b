"""Concepts to a prerequisite graph. Pure functions: no files and no models."""
