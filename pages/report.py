"""The report for the record: its preview and its downloads."""

import streamlit as st

from depscreen.ui import record, report_view
from depscreen.ui.shell import begin, require_result

workspace = begin("Report", of_result=True)
result = require_result(workspace)
details, preview = st.container(key="stack-report").columns([2, 3], gap="large")
with details:
    record.details(workspace)
    report_view.downloads(workspace.visit, result)
    record.questionnaire(workspace)
with preview:
    report_view.preview(workspace.visit, result)
