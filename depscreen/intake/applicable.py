"""Refusing a choice that names something the files do not have."""

from depscreen.errors import InputError
from depscreen.intake.files import Intake
from depscreen.io.choices import Choices
from depscreen.io.parts import Activity, FaceRows, Script


def check_applicable(intake: Intake, choices: Choices) -> None:
    """For choices made for this very session. Those for a cohort apply only where they can."""
    if not intake or any(note.status == "refused" for note in intake.files):
        return  # The fault in the files is the one to report.
    tracks, faces = intake.parts(FaceRows), intake.faces or choices.skip_video
    has_face = faces or any(rows.face_id == choices.face_id for _, rows in tracks)
    for option, value, subject, present in (
        ("--participant", choices.participant, "transcript", intake.parts(Script)),
        ("--face-id", choices.face_id, f"face {choices.face_id}", has_face),
        ("--video-face", choices.video_face, "face in a video or photo", faces),
        ("--fps", choices.fps, "OpenFace output", tracks),
        ("--device", choices.device, "actigraphy", intake.parts(Activity)),
    ):
        if value is not None and not present:
            raise InputError(
                f"{option} cannot apply, since the files hold no {subject}; leave it out, or add "
                "the file that it is for."
            )
