"""How far a ticket's words alone give away its intent: naive Bayes under cross-validation."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array

_WORD = re.compile(r"\w+")


def held_out_guesses(texts: Sequence[str], labels: Sequence[str], folds: Sequence[Hashable]) -> list[str]:
    """Each text's label, as guessed by a classifier that saw only the other folds."""
    vocabulary: dict[str, int] = {}
    cells = [
        (row, vocabulary.setdefault(word, len(vocabulary)))
        for row, text in enumerate(texts)
        for word in sorted(set(_WORD.findall(text.casefold())))
    ]
    words = csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    names = sorted(set(labels))
    classes = np.eye(len(names))[[names.index(label) for label in labels]]
    guesses = [""] * len(texts)
    for fold in set(folds):
        held = np.array([each == fold for each in folds])
        counts = words.T @ (classes * ~held[:, None])
        known = counts.any(axis=1)[:, None]  # a word that training never saw says nothing
        likelihood = np.log((counts + 1) / (counts.sum(axis=0) + known.sum() + 1)) * known
        scores = words[held] @ likelihood + np.log(classes[~held].sum(axis=0) + 1e-9)
        for row, best in zip(np.flatnonzero(held), scores.argmax(axis=1), strict=True):
            guesses[row] = names[best]
    return guesses
