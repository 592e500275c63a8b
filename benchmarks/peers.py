#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["bm25s", "jieba", "keybert", "markitdown[pdf,pptx]", "PyStemmer", "yake"]
# ///
"""What a user gets today, with no language-model service, scored as score.py scores us.

    uv run peers.py course        data/courses/python-en
    uv run peers.py ask           data/courses/python-en
    uv run peers.py slides        data/courses/python-en
    uv run peers.py book          data/books/en-physics
    uv run peers.py prerequisites data/prerequisites/alcpl-physics

`course` also times the reference stack: MarkItDown reads the files, sentence-transformers
embeds the passages once, and KeyBERT picks terms from those embeddings. `ask` times that
stack's answers: embed the question, then let DistilBERT read five passages.
"""

import re
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import metrics
from score import report

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
READER = "distilbert/distilbert-base-cased-distilled-squad"
TOP = 2500


def is_chinese(text: str) -> bool:
    return len(re.findall(r"[\u4e00-\u9fff]", text)) > len(text) / 20


def words(text: str) -> list[str]:
    import jieba
    import Stemmer

    stemmer = Stemmer.Stemmer("english")
    return [stemmer.stemWord(w) for w in jieba.lcut(text.lower()) if w.isalnum()]


def read_course(folder: Path) -> str:
    from markitdown import MarkItDown

    converter, texts = MarkItDown(), []
    for file in sorted(folder.glob("textbook/**/*.*")) + sorted(folder.glob("slides/*.*")):
        try:
            texts.append(converter.convert(file).text_content)
        except Exception as error:  # a file that the peer cannot read counts against it
            print(f"{file.name}: {type(error).__name__}", file=sys.stderr)
    return "\n\n".join(texts)


def passages(text: str) -> list[str]:
    """Whole sentences, packed up to the length that a quote may have."""
    text = re.sub(r"(?<=[\u4e00-\u9fff，。])\s+(?=[\u4e00-\u9fff])", "", text)
    packed = [""]
    for sentence in re.split(r"(?<=[.?!])\s+|(?<=[。？！])", " ".join(text.replace("|", " ").split())):
        joined = f"{packed[-1]} {sentence}".strip()
        if metrics.clip(joined) == joined:
            packed[-1] = joined
        else:
            packed.append(sentence)
    return [p for p in packed if p]


def statistical_terms(text: str) -> list[str]:
    """jieba's TF-IDF for Chinese, YAKE for English."""
    if is_chinese(text):
        import jieba.analyse

        return jieba.analyse.extract_tags(text, topK=TOP)
    import yake

    return [term for term, _ in yake.KeywordExtractor(n=3, top=TOP, dedup_lim=1).extract_keywords(text)]


def keybert_terms(chunks: list[str], model: object, vectors: object) -> list[str]:
    from keybert import KeyBERT
    from sklearn.feature_extraction.text import CountVectorizer

    if is_chinese("".join(chunks)):
        import jieba

        def grams(text: str) -> list[str]:
            cut = [w if w.isalnum() and len(w) > 1 else "" for w in jieba.lcut(text)]
            return [w for w in cut if w] + [a + b for a, b in pairwise(cut) if a and b]

        candidates = CountVectorizer(analyzer=grams, min_df=2)
    else:
        candidates = CountVectorizer(ngram_range=(1, 2), stop_words="english", min_df=2)
    picks = KeyBERT(model).extract_keywords(chunks, vectorizer=candidates, doc_embeddings=vectors)
    return [term for term, _ in Counter(term for row in picks for term, _ in row).most_common(TOP)]


def term_figures(gold: list[list[str]], **rankings: list[str]) -> dict:
    return {f"key_term_recall.{n}": metrics.key_term_recall(gold, [[t] for t in r]) for n, r in rankings.items()}


def order_figures(pairs: list[metrics.Pair], text: str) -> dict:
    """The baseline to beat: whatever the text names first is the prerequisite."""
    text = text.casefold()
    return metrics.prerequisite_scores(pairs, lambda a, b: 0 <= text.find(a.casefold()) < text.find(b.casefold()))


def course(folder: Path) -> dict:
    start = time.perf_counter()
    import bm25s
    import numpy as np
    from sentence_transformers import SentenceTransformer

    reading = time.perf_counter()
    text = read_course(folder)
    reading = time.perf_counter() - reading
    chunks = passages(text)
    model = SentenceTransformer(ENCODER, device="cpu")
    vectors = model.encode(chunks, normalize_embeddings=True)
    keybert = keybert_terms(chunks, model, vectors)
    seconds = time.perf_counter() - start

    questions = metrics.rows(metrics.read(folder / "labels/questions.jsonl"))
    index = bm25s.BM25()
    index.index([words(chunk) for chunk in chunks], show_progress=False)
    sparse = np.array([index.get_scores(words(q["question"])) for q in questions])
    dense = model.encode([q["question"] for q in questions], normalize_embeddings=True) @ vectors.T
    hybrid = sparse / (sparse.max(1, keepdims=True) + 1e-9) + dense
    answers = {
        f"answers_right.{name}": metrics.answer_scores(questions, [chunks[i] for i in s.argmax(1)])["answers_right"]
        for name, s in {"bm25": sparse, "dense": dense, "hybrid": hybrid}.items()
    }
    gold = metrics.read_terms(folder / "labels/concepts.txt")
    return {
        **term_figures(gold, statistical=statistical_terms(text), keybert=keybert),
        **answers,
        **order_figures(metrics.read_pairs(folder / "labels/prerequisites.tsv"), text),
        "reference_stack_seconds": seconds,
        "reading_seconds": reading,
    }


def ask(folder: Path) -> dict:
    """Cold: from the first import to the first answer. Warm: the mean of the rest. Search is left out."""
    five = passages(read_course(folder))[200:205]
    questions = [q["question"] for q in metrics.rows(metrics.read(folder / "labels/questions.jsonl"))]
    times = [time.perf_counter()]
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    encoder = SentenceTransformer(ENCODER, device="cpu")
    tokenizer, reader = AutoTokenizer.from_pretrained(READER), AutoModelForQuestionAnswering.from_pretrained(READER)
    for question in questions:
        encoder.encode(question)
        with torch.inference_mode():
            reader(**tokenizer([question] * 5, five, padding=True, truncation=True, return_tensors="pt"))
        times.append(time.perf_counter())
    return {"cold_seconds": times[1] - times[0], "warm_seconds": (times[-1] - times[1]) / (len(questions) - 1)}


def slides(folder: Path) -> dict:
    """python-pptx taken at its word: the title placeholder, then paragraph levels."""
    from pptx import Presentation

    def lines_of(name: str) -> list[dict]:
        if not name.endswith(".pptx"):
            return []
        lines = []
        for page, slide in enumerate(Presentation(folder / name).slides, 1):
            title = slide.shapes.title
            if title is not None:
                lines.append({"page": page, "level": 0, "text": title.text, "kind": "heading"})
            for shape in slide.shapes:
                if shape.has_text_frame and shape != title:
                    paragraphs = (p for p in shape.text_frame.paragraphs if p.text.strip())
                    lines += [{"page": page, "level": p.level + 1, "text": p.text, "kind": "text"} for p in paragraphs]
        return lines

    return metrics.outline_scores(metrics.rows(metrics.read(folder / "labels/slides.jsonl")), lines_of)


def book(folder: Path) -> dict:
    from sentence_transformers import SentenceTransformer

    text = metrics.read(folder / "book.md")
    chunks, model = passages(text), SentenceTransformer(ENCODER, device="cpu")
    keybert = keybert_terms(chunks, model, model.encode(chunks))
    return term_figures(metrics.read_terms(folder / "terms.txt"), statistical=statistical_terms(text), keybert=keybert)


def prerequisites(folder: Path) -> dict:
    text = metrics.read(folder.parent.parent / "books" / metrics.read(folder / "book.txt").strip() / "book.md")
    pairs = metrics.pairs_in_book(metrics.read_pairs(folder / "pairs.tsv"), text)
    return {"pairs": len(pairs), **order_figures(pairs, text)}


if __name__ == "__main__":
    jobs = {f.__name__: f for f in (course, ask, slides, book, prerequisites)}
    if len(sys.argv) != 3 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    report(jobs[sys.argv[1]](Path(sys.argv[2]).resolve()))
