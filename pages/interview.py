"""A few open questions, answered by microphone or keyboard."""

from depscreen.ui import interview_view
from depscreen.ui.shell import begin

interview_view.show(begin())
