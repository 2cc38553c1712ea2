import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tacit_engine.jobs import ProjectParams
from tacit_engine.knowledge.bins import Intervals
from tacit_engine.knowledge.editing import delete_node, rename_node, split_node
from tacit_engine.knowledge.tree import Node
from tacit_engine.row_set import RowSet


@given(st.lists(st.integers(0, 100_000)))
def test_a_row_set_gives_back_its_rows_in_order_and_once(rows):
    assert RowSet.of(np.array(rows, np.int64)).rows().tolist() == sorted(set(rows))


def test_a_picture_depends_on_the_trees_rows_but_not_on_its_names():
    tree = split_node(Node(), 0, "x", Intervals(edges=(1,)), [[0], [1]])
    study = {"table": "t", "features": ("x",), "attributes": (), "scaling": "none", "tree": tree}

    def identity(**changes):
        view = {"seed": 0, "width": 2, "clr": 0.5, "method": "umap"}
        return ProjectParams(**study | view | changes).identity()

    assert identity(tree=rename_node(tree, 1, "Low"), attributes=("y",)) == identity()
    for change in ({"tree": delete_node(tree, 1)}, {"clr": 0.6}, {"seed": 1}, {"method": "pca"}):
        assert identity(**change) != identity()
