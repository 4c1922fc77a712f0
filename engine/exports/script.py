"""A regression as a short numpy script of the textbook's loop."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from textwrap import indent

from ..dataset import Dataset, Variable
from ..errors import require
from ..experiment import Experiment
from ..progress import Progress
from ..saved.atomic_write import replacing
from ..tasks.regression.model import Linear
from ..training.optimisers import METHODS, Method
from ..training.setup import Setup
from ..training.stepper import MAX_STEPS
from ..trajectory import Trajectory
from ..worked_step.quantity import Quantity, traced
from .runs import looped, regression_for
from .spreadsheets import write_data

MOST_INLINE_ROWS = 200
MOST_WORK = 2_000_000_000  # values gone through in all: some seconds of numpy

BATCH = """\
epoch, turn = divmod(k - 1, math.ceil(m / batch_size))
if turn == 0:
    order = np.random.default_rng([seed, epoch]).permutation(m)
batch = order[turn * batch_size : (turn + 1) * batch_size]"""


def write_script(path: Path, experiment: Experiment, playhead: int, progress: Progress) -> None:
    """It runs to the playhead or, from step 0, to the end. Large data goes in a file beside it."""
    model = regression_for("script", experiment)
    data, run = experiment.data, Trajectory(experiment)
    require(len(data), "Add some points first.")
    require(experiment.simultaneous, "A script needs the simultaneous update.")
    examples = min(len(data), experiment.batch_size or len(data))
    affordable = min(MAX_STEPS, max(10, MOST_WORK // (examples * (model.size + 1))))
    if not playhead and run.ending is None:
        run = looped(experiment, progress, affordable + 1)
    wanted = playhead or run.last_step
    table = _free_name(path) if _needs_a_file(data) else None
    sections = [
        _opening(experiment),
        _data(data, table),
        _features(model),
        _settings(model, min(wanted, affordable), is_cut=wanted > affordable),
        _rounding(model),
        _loop(experiment),
        _in_data_units(model),
    ]
    text = "\n\n".join(filter(None, map("\n".join, sections))) + "\n"
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
        if table:
            names = [*(f"x{j + 1}" for j in range(data.feature_count)), "y"]
            blocks = data.blocks + (data.unseen.blocks if data.unseen else ())
            write_data(table, Dataset(tuple(map(Variable, names)), blocks), progress)


def _needs_a_file(data: Dataset) -> bool:
    return len(data) + data.unseen_count > MOST_INLINE_ROWS


def _free_name(script: Path) -> Path:
    """The user has agreed to replace the script, but no other file."""
    names = (script.with_name(f"{script.stem}-data-{number}.csv") for number in count(1))
    return next(name for name in names if not name.exists())


def _opening(experiment: Experiment) -> Iterator[str]:
    method = METHODS[experiment.method].label
    yield f'"""Linear regression by gradient descent ({method}), from Gradient Descent Explorer."""'
    yield ""
    if experiment.is_stochastic:
        yield "import math"
    if _needs_a_file(experiment.data):
        yield "from pathlib import Path"
    yield "import numpy as np"


def _data(data: Dataset, table: Path | None) -> Iterator[str]:
    # repr keeps a user's text on one line, and so inside the comment.
    names = (
        f"{v.name!r} in days since 1970" if v.is_date else repr(v.name) for v in data.variables
    )
    yield f"# One example a row: {', '.join(names)}"
    if table:
        yield f"table = Path(__file__).with_name({table.name!r})"
        yield 'data = np.loadtxt(table, delimiter=",", skiprows=1, encoding="utf-8")'
    else:
        yield "data = np.array(["
        yield from (f"    {row}," for row in data.rows().tolist())
        if data.unseen:
            yield "    # Held out:"
            yield from (f"    {row}," for row in data.unseen.rows().tolist())
        yield "])"
    yield "X, y = data[:, :-1], data[:, -1]"
    if data.unseen:
        yield f"m = {len(data)}  # the rows after these are held out, and nothing learns from them"
    else:
        yield "m = len(y)"


def _features(model: Linear) -> Iterator[str]:
    basis, data = model.basis, model.data
    if not basis.is_raw:
        yield "# Scale the features. From here on, the parameters are the app's primed ones."
        seen = "X[:m]" if data.unseen else "X"
        mean, spread = f"{seen}.mean(axis=0)", f"{seen}.std(axis=0)"
        if not basis.intercept:
            mean, spread = "np.zeros(X.shape[1])", f"np.sqrt(({seen}**2).mean(axis=0))"
        has_constant = (data.low == data.high)[:-1].any()  # which has no spread to divide by
        if has_constant or _magnifies_rounding(model.experiment):
            mean, spread = f"np.array({list(basis.shift)})", f"np.array({list(basis.scale)})"
        if model.experiment.scaling == "centre":
            spread = "np.ones(X.shape[1])"
        yield f"mean, spread = {mean}, {spread}"
        yield "X = (X - mean) / spread"
    if basis.degree > 1:
        yield f"X = np.vander(X[:, 0], {basis.degree + 1}, increasing=True)[:, 1:]  # the powers"
    if basis.scales_powers:
        yield "# Standardise each power in its turn."
        yield f"power_mean = np.array({list(basis.power_shift)})"
        yield f"power_spread = np.array({list(basis.power_scale)})"
        yield "X = (X - power_mean) / power_spread"
    if data.unseen:
        yield "X, y, X_unseen, y_unseen = X[:m], y[:m], X[m:], y[m:]"


def _settings(model: Linear, steps: int, is_cut: bool) -> Iterator[str]:
    experiment, start = model.experiment, model.start.tolist()
    yield f"alpha = {float(experiment.alpha)!r}"
    if model.penalty:
        yield f"penalty = {model.penalty.strength!r}  # lambda"
    remark = "  # the app goes further: raise this if you can wait" if is_cut else ""
    yield f"steps = {steps:_}{remark}"
    if experiment.is_stochastic:
        yield f"batch_size, seed = {experiment.batch_size}, {experiment.seed}"
    yield f"w = np.array({start[: model.basis.weight_count]})"
    yield f"b = {start[-1]!r}" if model.basis.intercept else "b = 0.0  # held there"
    for symbol in METHODS[experiment.method].memory:
        yield " = ".join([*(f"{symbol}_{p}" for p in _learned(model.basis.intercept)), "0.0"])


def _magnifies_rounding(experiment: Setup) -> bool:
    """Dividing by √s turns a slope that is only rounding into a step of full length."""
    return "s" in METHODS[experiment.method].memory


def _rounding(model: Linear) -> Iterator[str]:
    """The app's own way of summing the slopes. It gives way if a reader edits the data."""
    experiment = model.experiment
    if not _magnifies_rounding(experiment):
        return
    label = METHODS[experiment.method].label
    yield f"# Near the minimum {label} magnifies rounding, until the 16th digit decides the path."
    yield "# So where the app's way of summing differs only by rounding, its digits are used."
    if not experiment.is_stochastic:
        yield "root = np.array([  # the data as the app holds it, after a QR factorisation"
        yield from (f"    {row}," for row in model.root.tolist())
        yield "])"
        yield f"target = np.array({model.target.tolist()})"
    trace = 1e-10 * model.feature_sizes * model.data.root_mean_square[-1]
    yield f"rounding = np.array([{', '.join(f'{value:.1g}' for value in trace)}])"
    yield "\n\ndef rounded_as_in_the_app(slopes, theta):"
    if experiment.is_stochastic:
        columns = "X[batch], np.ones(len(batch))" if model.basis.intercept else "X[batch]"
        yield f"    A = np.asfortranarray(np.column_stack([{columns}]))"
        yield "    apps = (theta.dot(A.T) - y[batch]).dot(A) / len(batch)"
        if model.penalty:
            yield "    apps[: len(w)] += penalty / m * w"
    else:
        yield "    apps = (theta.dot(root.T) - target).dot(root)"
    yield "    return np.where(abs(apps - slopes) <= rounding, apps, slopes)"


def _loop(experiment: Experiment) -> Iterator[str]:
    x, y, size = "X", "y", "m"
    yield "\ndef report(k):"
    yield "    cost = np.sum((X @ w + b - y) ** 2) / (2 * m)"
    if experiment.settings.shrinkage:
        yield "    cost += penalty * np.sum(w**2) / (2 * m)"
    yield '    print(f"step {k}:  w =", *(f"{v:.8g}" for v in w), f" b = {b:.8g}  J = {cost:.8g}")'
    if experiment.data.unseen:
        yield "    seen, unseen = X @ w + b - y, X_unseen @ w + b - y_unseen"
        yield '    print(f"    seen J = {np.mean(seen**2) / 2:.8g}", end="")'
        yield '    print(f"  unseen J = {np.mean(unseen**2) / 2:.8g}")'
    yield "\n\nreport(0)"
    yield "for k in range(1, steps + 1):"
    if experiment.is_stochastic:
        x, y, size = "X[batch]", "y[batch]", "len(batch)"
        yield indent(BATCH, "    ")
    yield f"    error = {x} @ w + b - {y}"
    pull = " + penalty / m * w" if experiment.settings.shrinkage else ""
    yield f"    dj_dw = {x}.T @ error / {size}{pull}"
    if experiment.intercept:
        yield f"    dj_db = error.sum() / {size}"
    if _magnifies_rounding(experiment) and experiment.intercept:
        yield "    slopes = rounded_as_in_the_app(np.append(dj_dw, dj_db), np.append(w, b))"
        yield "    dj_dw, dj_db = slopes[:-1], slopes[-1]"
    elif _magnifies_rounding(experiment):
        yield "    dj_dw = rounded_as_in_the_app(dj_dw, w)"
    for parameter in _learned(experiment.intercept):
        yield from _update(METHODS[experiment.method], parameter)
    yield "    if k <= 10 or k in (100, 1000, 10_000, 100_000, steps):"
    yield "        report(k)"


def _update(method: Method, parameter: str) -> Iterator[str]:
    """The method's own rule, in the script's names for one parameter."""
    state = [parameter, *(f"{letter}_{parameter}" for letter in method.memory)]
    g, alpha, k = (Quantity(name, 1) for name in (f"dj_d{parameter}", "alpha", "k"))
    for name, result in traced(method, [Quantity(name, 1) for name in state], g, alpha, k).items():
        result.symbol = parameter if name == "theta" else f"{name}_{parameter}"
        yield f"    {result.symbol} = {result.in_python()}"


def _in_data_units(model: Linear) -> Iterator[str]:
    if model.basis.is_raw:
        return
    if model.basis.scales_powers:
        yield "w, b = w / power_spread, b - (w / power_spread) @ power_mean"
    if model.basis.degree == 1:
        yield "w, b = w / spread, b - (w / spread) @ mean"
    else:
        yield "scaled_x = np.polynomial.Polynomial([-mean[0], 1]) / spread[0]"
        yield "b, *w = np.polynomial.Polynomial([b, *w])(scaled_x).coef"
    yield """print("in the data's units:  w =", *(f"{v:.8g}" for v in w), f" b = {b:.8g}")"""


def _learned(intercept: bool) -> list[str]:
    return ["w", "b"] if intercept else ["w"]
