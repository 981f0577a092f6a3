import csv

import pandas as pd
import pytest

from t2tlib.studies.tables import Table

AWKWARD = ["=1+1", "<b>R&D</b>", "[a_b] 50% $x^$ \\ {~} #1", "x|y\nz"]


@pytest.fixture
def table():
    frame = pd.DataFrame(
        {"System": AWKWARD, "Score": [-1.005, -0.001, None, 2.0], "p": [0.0002, 0.5, 1, None]}
    )
    return Table("scores", "R&D", frame, {"p": "p"})


def test_latex(table):
    lines = table.to_latex().splitlines()
    assert lines[3] == r"\begin{tabular}{lrr}"
    assert lines[7:11] == [
        r"=1+1 & $-$1.00 & \textless{} 0.001 \\",
        r"\textless{}b\textgreater{}R\&D\textless{}/b\textgreater{} & 0.00 & 0.500 \\",
        r"{[}a\_b] 50\% \$x\textasciicircum{}\$ \textbackslash{} \{\textasciitilde{}\} \#1 &  & 1.000 \\",
        r"x\textbar{}y z & 2.00 &  \\",
    ]
    assert r"\caption{R\&D.}" in lines


def test_markdown_and_csv(table):
    assert "| &lt;b&gt;R&amp;D&lt;/b&gt; | 0.00 | 0.500 |" in (
        markdown := " ".join(table.to_markdown().split())
    )
    assert r"| x\|y z | 2.00 | |" in markdown
    assert list(csv.reader(table.to_csv().splitlines()))[1] == ["'=1+1", "-1.005", "0.0002"]
