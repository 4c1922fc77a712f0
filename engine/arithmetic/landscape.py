"""A step on a fixed landscape, from its formula."""

from ..figures import show
from ..models.landscape import Landscape
from .descent import DescentArithmetic
from .lines import DIGITS, Line


class LandscapeArithmetic(DescentArithmetic):
    @property
    def _formulas(self) -> tuple[str, str, str]:
        assert isinstance(self.run.model, Landscape)
        return self.run.model.terrain.formulas

    def cost_line(self) -> Line:
        return Line("J", self._formulas[0], result=show(self.cost, DIGITS))

    def derivative_line(self, j: int) -> Line:
        slope = show(self.gradient[j], DIGITS)
        return Line(f"∂J/∂{self.names[j]}", self._formulas[1 + j], result=slope)
