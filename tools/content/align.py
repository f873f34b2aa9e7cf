"""Turns a page's labels, which are text, into a label and a weight for each of its blocks."""

from collections import Counter, defaultdict
from typing import Any

from sets import Page, rules

Outline = dict[str, Any]
Labels = tuple[list[float], list[float]]

RUN = 4
"""So many words in a row must be equal for two places to be matched."""

MOST_PLACES = 12
"""A run that stands in more places than this says nothing about where it belongs."""

WORDS_FOR_A_LINE = 4
"""A stray line annoys a reader more than its few words count in a score."""

SNIPPET_WEIGHT = 0.06
SIBLING_WEIGHT = 0.25


def label_blocks(page: Page, outline: Outline) -> Labels:
    return by_text(page, outline) if page.get("text") else by_snippets(page, outline)


def shared_stretches(given: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """The length and the two starts of each stretch of words that both lists have."""
    places = defaultdict(list)
    for at, run in enumerate(zip(*(wanted[skip:] for skip in range(RUN)), strict=False)):
        places[run].append(at)
    stretches = []
    growing: dict[int, list[int]] = {}
    for at, run in enumerate(zip(*(given[skip:] for skip in range(RUN)), strict=False)):
        before, growing = growing, {}
        for place in places.get(run, [])[: MOST_PLACES * 10]:
            if stretch := before.get(place - 1):
                stretch[0] += 1
            elif len(places[run]) <= MOST_PLACES:
                stretch = [RUN, at, place]
                stretches.append(stretch)
            else:
                continue
            growing[place] = stretch
    return [(length, at, place) for length, at, place in stretches]


def by_text(page: Page, outline: Outline) -> Labels:
    """Each word of the wanted text is matched once, so of two copies only one is content."""
    blocks = [rules.words(block[3]) for block in outline["blocks"]]
    given, wanted = [word for block in blocks for word in block], rules.words(page["text"])
    is_matched, is_used = [False] * len(given), [False] * len(wanted)
    for length, at, place in sorted(shared_stretches(given, wanted), key=lambda it: -it[0]):
        for step in range(length):
            if not is_matched[at + step] and not is_used[place + step]:
                is_matched[at + step] = is_used[place + step] = True
    labels, start = [], 0
    for block in blocks:
        labels.append(sum(is_matched[start : start + len(block)]) / max(len(block), 1))
        start += len(block)
    unused = Counter(word for word, used in zip(wanted, is_used, strict=True) if not used)
    match_short_blocks(page, blocks, labels, unused)

    # Where much of the wanted text is not on the page, the labels are of another version of it.
    trust = (1 - unused.total() / max(len(wanted), 1)) ** 2
    # A page with little content among much clutter would otherwise outweigh many others.
    size = len(wanted) + 0.15 * max(len(given) - len(wanted), 0) + 100
    weights = [trust * min((len(block) + WORDS_FOR_A_LINE) / size, 0.25) for block in blocks]
    for index, block in enumerate(blocks):
        if not block and 0 < index < len(blocks) - 1:
            labels[index] = min(labels[index - 1], labels[index + 1])
            weights[index] /= 4
    return labels, weights


def match_short_blocks(
    page: Page, blocks: list[list[str]], labels: list[float], unused: Counter[str]
) -> None:
    """Matches blocks that are too short for a run, first those that stand nearest to content."""
    wanted = f" {' '.join(rules.words(page['text']))} "
    distances = [0.0 if label > 0.5 else float("inf") for label in labels]
    for index in range(1, len(blocks)):
        distances[index] = min(distances[index], distances[index - 1] + 1)
    for index in reversed(range(len(blocks) - 1)):
        distances[index] = min(distances[index], distances[index + 1] + 1)
    for index in sorted(range(len(blocks)), key=distances.__getitem__):
        block = blocks[index]
        if 0 < len(block) < RUN and not labels[index] and distances[index] <= 12:
            needed = Counter(block)
            if needed <= unused and f" {' '.join(block)} " in wanted:
                labels[index] = 1.0
                unused.subtract(needed)


def by_snippets(page: Page, outline: Outline) -> Labels:
    """Only the blocks with a snippet are labelled, and those that plainly go with them."""
    blocks, elements = outline["blocks"], outline["elements"]
    texts = ["".join(block[3].split()) for block in blocks]
    labels, weights = [0.0] * len(blocks), [0.0] * len(blocks)
    for label, snippets in ((1.0, page["with"]), (0.0, page["without"])):
        for snippet in ("".join(it.split()) for it in snippets):
            found = [index for index, text in enumerate(texts) if snippet in text]
            # A wanted snippet that stands in several places does not say which is content.
            if len(found) == 1 or not label:
                for index in found:
                    labels[index], weights[index] = label, SNIPPET_WEIGHT / len(found)
    content = [index for index, label in enumerate(labels) if label]
    if not content:
        return labels, weights
    parents = [elements[block[1]][0] for block in blocks]
    content_parents = {parents[index] for index in content}
    clutter_parents = {it for at, it in enumerate(parents) if weights[at] and not labels[at]}
    size = sum(block[2] for block in blocks[content[0] : content[-1] + 1]) + 600
    for index, block in enumerate(blocks):
        if weights[index]:
            continue
        is_between, is_sibling = content[0] < index < content[-1], parents[index] in content_parents
        is_far = not content[0] - 15 < index < content[-1] + 25
        is_clutter = not is_between and (is_far or parents[index] in clutter_parents)
        if (is_between and is_sibling) or (is_clutter and not is_sibling):
            labels[index] = float(is_sibling)
            weights[index] = SIBLING_WEIGHT * min((block[2] + 20) / size, 0.25)
    return labels, weights
