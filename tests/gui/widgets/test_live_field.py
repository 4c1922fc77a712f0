import numpy as np

from gui.widgets import Field


def ink(widget):
    image = widget.grab().toImage()
    return np.array(image.constBits(), dtype=int).reshape(image.height(), -1, 4)[..., :3]


def test_it_looks_like_any_other_field_in_every_theme(user):
    user.keys("Right")
    live = user.find("w")
    usual = Field("usual", "Usual")
    usual.setParent(live.parentWidget())
    usual.setText(live.text())
    usual.setGeometry(live.geometry())
    for theme in ("dark", "high contrast", "light"):
        user.window.appearance.choose(theme)
        user.settle()
        ours, theirs = ink(live), ink(usual)
        assert abs(ours[:, 8:16] - theirs[:, 8:16]).max() < 10  # the border, beside the text
        assert abs(ours.mean() - theirs.mean()) < 3 and ours[8:-8, 16:-16].std() > 10
