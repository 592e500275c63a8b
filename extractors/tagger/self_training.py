"""A tagger on another encoder, with no labelled data: it learns from the course's own concepts."""

import random
from collections import defaultdict
from collections.abc import Sequence

from extractors.concepts.mentions import link_mentions
from extractors.tagger.examples import Example
from extractors.tagger.settings import TaggerSettings
from extractors.tagger.tagger import Tagger
from kg_core.cache import cache_folder, digest
from kg_core.errors import ModelError
from kg_core.graph import Term
from kg_core.hub import fingerprint
from kg_core.outline import Document
from kg_core.progress import Progress, log

_MOST_CHARACTERS = 300_000  # keeps training to minutes, however long the course
_EPOCHS = 3


def tagger_for_course(documents: Sequence[Document], terms: Sequence[Term], encoder: str, progress: Progress) -> Tagger:
    """Labels the course with `terms`, and trains the BiLSTM and CRF on `encoder`. The result is cached."""
    spans = defaultdict(list)
    for mention in link_mentions(documents, terms):
        spans[mention.document, mention.line].append((mention.start, mention.end))
    labelled = {
        line.text: Example(line.text, tuple(spans[index, at]))
        for index, document in enumerate(documents)
        for at, line in enumerate(document.lines)
        if line.teaches
    }
    share = min(1.0, _MOST_CHARACTERS / sum(map(len, labelled)))
    examples = random.Random(0).sample(list(labelled.values()), round(share * len(labelled)))
    folder = cache_folder("taggers", digest(fingerprint(encoder), examples))
    try:
        return Tagger(folder)
    except ModelError:  # not trained yet, or damaged
        from extractors.tagger.training import train_tagger

        log.info("Training a tagger on %s for this course. This happens once.", encoder)
        train_tagger(examples, folder, TaggerSettings(encoder, rank=0), _EPOCHS, progress)
        return Tagger(folder)
