"""Textbooks: each format gives blocks, and `structure` makes one outline of them."""
