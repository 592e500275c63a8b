"""Decks. Each reader gives slides made of boxes, and `layout` turns those into an outline."""
