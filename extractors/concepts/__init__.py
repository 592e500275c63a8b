"""From tagged spans to concepts: their names, mentions, definitions and rank."""
