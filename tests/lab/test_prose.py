import nbformat

from t2tlib.lab.export import export_html


def exported(markdown):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(markdown)])
    return export_html(notebook, "prose").partition("<body")[2]


def test_tex_becomes_mathml_unless_it_is_code_or_broken():
    page = exported(r"$\beta_i$, `$x$`, $\text{a<b>c}$ and $x^1^2$" "\n\n" r"$$\frac{1}{C}$$")
    assert "<msub><mi>β</mi><mi>i</mi></msub>" in page
    assert 'display="block"' in page and "<mfrac>" in page
    assert "<mtext>a&lt;b&gt;c</mtext>" in page
    assert "<code>$x$</code>" in page and "$x^1^2$" in page


def test_only_links_to_packaged_notebooks_are_dropped():
    page = exported("[a](train.ipynb) [b](2-copying.ipynb) [c](../inspect.ipynb) [d](mine.ipynb)")
    assert page.count("<a ") == page.count('href="mine.ipynb"') == 1
    assert '<span title="t2t run lessons/2-copying">b</span>' in page
