"""Which classes the features tell apart, by the evidence on the split that parts them."""

from itertools import combinations

import numpy as np

from tacit_engine.arrays import Mask
from tacit_engine.knowledge.tree import Labelling, Node
from tacit_engine.knowledge.verdicts import Evidence


def rival_classes(tree: Node, labelling: Labelling, evidence: Evidence) -> Mask:
    """Classes × classes. A lasso has no evidence, so it makes no rivals."""
    label_of = {branch.node.id: label for label, branch in enumerate(labelling.classes)}
    rivals = np.zeros((len(label_of), len(label_of)), np.bool_)
    for split in (split for split in evidence.splits if split.supported):
        below = {
            child.id: [label_of[node.id] for node in child.walk() if node.id in label_of]
            for child in tree.find(split.node).children
        }
        for a, b in combinations(below, 2):
            rivals[np.ix_(below[a], below[b])] = (a, b) not in split.confused
    return rivals | rivals.T
