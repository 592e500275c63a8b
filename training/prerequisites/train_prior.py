"""Trains the shipped prior on the concept maps beside this file. Run `fit.py` after it."""

from pathlib import Path

from extractors.prior.prior import SHIPPED
from extractors.prior.training import train_prior

if __name__ == "__main__":
    train_prior(sorted(Path(__file__).with_name("maps").glob("*.txt")), SHIPPED)
