from nocbench.ran.bag_of_words import held_out_guesses


def test_a_shared_word_is_learned_but_a_folds_own_labels_are_not():
    texts = ["beam off", "queue long", "beam wrong", "queue full", "rain beam", "rain beam"]
    labels = ["beam", "load", "beam", "load", "weather", "weather"]
    assert held_out_guesses(texts, labels, [0, 0, 1, 1, 2, 2]) == [
        "beam",
        "load",
        "beam",
        "load",
        "beam",
        "beam",
    ]
    assert held_out_guesses(texts, labels, [0, 0, 1, 1, 2, 3])[-2:] == ["weather", "weather"]
