"""What the stages share: data types, errors, text folding, the cache folder and the encoder."""
