"""Courses in Neo4j: loading any server, and running a local one with its Browser."""
