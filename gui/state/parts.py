"""The parts of the window that a task may lack and a scene may hide. Files store these values."""

from enum import StrEnum


class Part(StrEnum):
    # The four cards.
    DATA = "data"
    COST = "cost"
    STEPS = "steps"
    CURVE = "curve"
    # What stands in them.
    POINTS = "points"
    OWN_DATA = "own data"  # in place of points: it too can be cleared, and chosen from its table
    MODEL = "model"
    RESIDUALS = "residuals"
    BEST_FIT = "best fit"
    CONTOURS = "contours"
    SLICE = "slice"
    DIAGRAM = "diagram"  # of the model, which takes turns with the views of the cost
    MINIMUM = "minimum"
    FORECAST = "forecast"
    J = "J"
    PARAMETERS = "parameters"
    TERMS = "terms"
    RESULTS = "results"
    STATUS = "status"
    # Controls.
    RUN = "run"
    ALPHA = "alpha"
    ZONES = "zones"
    SCALING = "scaling"
    UNSEEN = "unseen"  # rows can be held out
    PENALTY = "penalty"
    HOLD_B = "hold b"
    METHOD = "method"
    BATCHES = "batches"
    SEED = "seed"
    START = "start"
    COMPARE = "compare"
    TRAILS = "trails"  # a new start pins the last run, to compare where they end
    THREE_RATES = "three rates"
    NOTATION = "notation"
    WORKSHEET = "worksheet"  # and the script
    CODE_CHECK = "code check"


CARDS = {
    Part.DATA: "Data",
    Part.COST: "Cost",
    Part.STEPS: "Step arithmetic",
    Part.CURVE: "Learning curve",
}
STUDIES = {"weights": Part.PENALTY, "unseen": Part.UNSEEN}  # views, and the parts that they need
ANSWERS = frozenset({Part.BEST_FIT, Part.MINIMUM, Part.FORECAST, Part.ZONES, Part.RESULTS})
NOT_ON_A_SLIDE = frozenset(Part) - {Part.NOTATION}  # it has only words

# A task's parts begin as one or two of these.
ALWAYS = frozenset({Part.STEPS, Part.MODEL, Part.MINIMUM, Part.RESULTS, Part.STATUS, Part.ZONES})
WITH_POINTS = ALWAYS | {Part.DATA, Part.POINTS, Part.TERMS}
WITH_STEPS = ALWAYS | {Part.RUN, Part.CURVE, Part.J, Part.START, Part.COMPARE}
WITH_DESCENT = WITH_STEPS | {Part.COST, Part.ALPHA, Part.METHOD, Part.THREE_RATES, Part.FORECAST}
WITH_DESCENT |= {Part.PARAMETERS}
WITH_TRAINING = WITH_POINTS | WITH_DESCENT | {Part.SCALING, Part.BATCHES, Part.SEED}
WITH_TRAINING |= {Part.BEST_FIT, Part.RESIDUALS}
