"""What the unsupervised models share: two features and no target."""

import numpy as np

from ..arrays import Array
from ..basis import Basis
from ..errors import require
from ..experiment import Experiment
from ..notation import Notation
from .model import Model


class Cloud(Model):
    """Scaling changes the answer here, so it is never automatic. Labels may ride along, unused."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        features = [variable for variable in self.data.variables if not variable.labels]
        require(len(features) == 2, f"{experiment.model} takes two x columns and no y.")
        self.basis = Basis.of(self.data, experiment.scaling, 1, True, count=2)
        self.shift, self.scale = np.array(self.basis.shift), np.array(self.basis.scale)

    def scaled(self, rows: Array) -> Array:
        return np.asarray((rows[..., :2] - self.shift) / self.scale)

    def unscaled(self, points: Array) -> Array:
        return np.asarray(points * self.scale + self.shift)

    def conversion(self, notation: Notation) -> str:
        if self.basis.is_raw:
            return ""
        return "x′ = (x − mean)" + " / spread" * (self.experiment.scaling == "standardise")
