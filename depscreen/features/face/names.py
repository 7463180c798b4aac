"""OpenFace's columns in plain words, and the groups that they fall into."""

from typing import Literal

from depscreen.session import AU_INTENSITY, AU_PRESENCE, GAZE_ANGLE, GAZE_VECTOR, LOCATION, ROTATION

Group = Literal[
    "rotation", "location", "gaze_angle", "gaze_vector", "au_intensity", "au_presence", "au_speed"
]

GROUP_COLUMNS: dict[Group, tuple[str, ...]] = {
    "rotation": ROTATION,
    "location": LOCATION,
    "gaze_angle": GAZE_ANGLE,
    "gaze_vector": GAZE_VECTOR,
    "au_intensity": AU_INTENSITY,
    "au_presence": AU_PRESENCE,
    "au_speed": AU_INTENSITY,
}

PAPERS_GROUPS: tuple[Group, ...] = ("rotation", "gaze_angle", "au_intensity", "au_presence")
"""Those that Mahayossanunt et al. (2023) read."""

VGG = "vgg"
"""Stands for all of E-DAIC's VGG face features, where they are explained beside the columns."""

_SHOWN_GROUPS = {
    "Head pose": ROTATION + LOCATION,
    "Gaze": GAZE_ANGLE + GAZE_VECTOR,
    "AU intensity": AU_INTENSITY,
    "AU presence": AU_PRESENCE,
}

_ACTIONS = {
    "AU01": "inner-brow raise",
    "AU02": "outer-brow raise",
    "AU04": "brow lowering",
    "AU05": "upper-lid raise",
    "AU06": "cheek raise",
    "AU07": "lid tightening",
    "AU09": "nose wrinkle",
    "AU10": "upper-lip raise",
    "AU12": "lip-corner pull",
    "AU14": "dimpling",
    "AU15": "lip-corner drop",
    "AU17": "chin raise",
    "AU20": "lip stretch",
    "AU23": "lip tightening",
    "AU25": "lips parting",
    "AU26": "jaw drop",
    "AU28": "lip suck",
    "AU45": "blink",
}

NAMES = {
    "pose_Rx": "Head nodding",
    "pose_Ry": "Head turning",
    "pose_Rz": "Head tilting",
    "pose_Tx": "Head moving sideways",
    "pose_Ty": "Head moving up and down",
    "pose_Tz": "Head moving forwards and back",
    "gaze_angle_x": "Gaze moving sideways",
    "gaze_angle_y": "Gaze moving up and down",
    # Eye 0 is on the picture's left, which is the participant's right in unmirrored video.
    **{
        f"gaze_{eye}_{axis}": f"{side} eye moving {direction}"
        for eye, side in enumerate(("Right", "Left"))
        for axis, direction in (("x", "sideways"), ("y", "up and down"), ("z", "off the camera"))
    },
    **{f"{unit}_r": f"{unit}, {_ACTIONS[unit]}" for unit in (name[:4] for name in AU_INTENSITY)},
    **{f"{unit}_c": f"{unit}, {action} (present)" for unit, action in _ACTIONS.items()},
    VGG: "VGG face features",
}
"""Each column's name for a reader. No two are the same."""

GROUPS = {column: group for group, columns in _SHOWN_GROUPS.items() for column in columns} | {
    VGG: "Appearance"
}
"""Each column's group for a reader."""
