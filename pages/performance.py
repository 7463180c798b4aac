"""How each model did on people it had not seen."""

from depscreen.ui import performance_view
from depscreen.ui.shell import begin

performance_view.show(begin("Performance on people the models had not seen", of_result=True))
