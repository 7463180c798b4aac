"""Upload a session or try a sample, and read the result."""

from depscreen.ui import packs, result_view, upload_view
from depscreen.ui.shell import begin

workspace = begin()
result = upload_view.current_result(workspace)
if result:
    result_view.show(workspace)
upload_view.files_and_upload(workspace)
packs.chooser(workspace)
