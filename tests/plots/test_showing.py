import base64
import io

import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib import pyplot
from PIL import Image

import metricslab as ml
from metricslab import plots


@pytest.fixture
def outputs(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda thing: shown.append(DisplayFormatter().format(thing)[0]))
    return shown


def test_a_picture_is_shown_once_sharp_and_with_its_words(outputs):
    left, _ = plots.axes(1, 2)
    plots.show(left, alt='A "line" <b>')
    [output] = outputs
    assert output["text/plain"] == 'A "line" <b>'
    assert 'alt="A &#34;line&#34; &lt;b&gt;" width="640"' in output["text/html"]
    assert Image.open(io.BytesIO(base64.b64decode(output["image/png"]))).width == 1280
    assert pyplot.get_fignums() == []


def test_the_same_picture_gives_the_same_output(outputs):
    for _ in range(2):
        plots.show(plots.roc([0, 1, 1, 0], [0.2, 0.9, 0.4, 0.5]).figure)
    assert outputs[0] == outputs[1]
    assert outputs[0]["text/plain"].endswith("AUC is 0.75.")


def test_a_picture_without_words_is_refused_and_stays_open():
    with pytest.raises(ml.InputError, match="alt="):
        plots.show(plots.axes())
    assert pyplot.get_fignums()


def test_an_array_of_axes_is_refused_with_the_fix():
    with pytest.raises(ml.InputError, match="any one of them"):
        plots.show(plots.axes(1, 2), alt="Two panels")
