"""Drives Orange's Gradient Descent widget, in Orange's own environment."""

import os
import sys

import timing  # run as a script, since that environment has a package `tests` of its own
from AnyQt.QtWidgets import QApplication
from Orange.data import ContinuousVariable, Domain, Table
from orangecontrib.educational.widgets.owgradientdescent import OWGradientDescent


def table_of(rows):
    domain = Domain([ContinuousVariable("x")], ContinuousVariable("y"))
    return Table.from_numpy(domain, rows[:, :1].copy(), rows[:, 1].copy())


def main(job):
    application, widget = QApplication([]), OWGradientDescent()
    count = 10 if job == "launch" else int(job)
    rows = timing.points(count)
    widget.resize(1920, 1080)
    widget.show()
    widget.set_data(table_of(rows))
    if job == "launch":
        widget.repaint()
        return timing.report()
    timing.idle(application, 0.5)

    def moved(turn):
        rows[0, 1] += 0.01
        return table_of(rows)

    tables = [moved(turn) for turn in range(15 if count < 1000 else 3)]
    change = timing.frame_ms(application, lambda turn: widget.set_data(tables[turn]), len(tables))
    widget.alpha = 0.01
    widget.change_alpha()
    step = timing.frame_ms(application, lambda turn: widget.step(), 100)
    memory = timing.peak_megabytes()
    rate = timing.steps_a_second(lambda: widget.learner.step() or 1)
    return timing.report(change=change, step=step, rate=rate, memory=memory)


if __name__ == "__main__":
    main(sys.argv[1])
    os._exit(0)
