"""The maths of Gradient Descent Explorer. It needs no display and never imports Qt."""

VERSION = "0.2.0"
