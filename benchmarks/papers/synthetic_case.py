"""The paper's findings on its four synthetic groups."""

from collections.abc import Iterator

import tacit
from benchmarks.papers.findings import Finding
from benchmarks.papers.pictures import classes_in, seen, slide
from tacit_engine.synthetic import four_groups


def findings(lab: tacit.Lab) -> Iterator[Finding]:
    frame = four_groups(seed=0).to_pandas()
    table = lab.upload_table(frame.assign(merged=frame.group.astype(str).replace("D", "C")))
    study = table.study(frame.columns.drop("group"), ["group", "merged"])
    study.split("group")
    plain, pictures = slide(study, [0]), slide(study)
    a, b, c, d = classes_in(pictures[0]).values()
    yield seen(
        "Without knowledge, A, B and C form one cluster and D another",
        (picture for picture in plain if picture.parts([a + b + c, d])),
    )
    yield seen(
        "With four classes, each group forms a cluster",
        (picture for picture in pictures if picture.parts([a, b, c, d])),
    )
    yield seen(
        "B lies nearest to A, then C, then D",
        (p for p in pictures if p.distance(b, a) < p.distance(b, c) < p.distance(b, d)),
    )
    study.split("merged")
    yield seen(
        "As one class, C and D move closer but stay apart",
        (
            merged
            for merged, before in zip(slide(study), pictures, strict=True)
            if merged.parts([c, d]) and merged.distance(c, d) < before.distance(c, d)
        ),
    )
