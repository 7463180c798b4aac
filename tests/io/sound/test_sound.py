from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.errors import InputError
from depscreen.intake.spans import as_spans, subtract
from depscreen.io import limits

CASES = Path(__file__).parent


@pytest.mark.parametrize(
    ("rate", "channels", "kind", "subtype"),
    [
        (8_000, 1, "WAV", "PCM_U8"),
        (8_000, 1, "WAV", "ULAW"),
        (16_000, 2, "WAV", "PCM_16"),
        (44_100, 6, "WAVEX", "PCM_24"),
        (48_000, 2, "WAV", "FLOAT"),
        (96_000, 1, "FLAC", "PCM_24"),
        (22_050, 1, "AIFF", "PCM_16"),
        (44_100, 2, "OGG", "VORBIS"),
        (48_000, 1, "OGG", "OPUS"),
        (44_100, 2, "MP3", None),
    ],
)
def test_any_rate_depth_and_layout_gives_the_same_samples(
    rate, channels, kind, subtype, take, make
):
    samples = np.tile(make.voice(1, rate)[:, None], channels)
    intake = take({"a": make.sound(samples, rate, kind, subtype)})
    assert intake.audio.duration_s == pytest.approx(1, abs=0.02)
    np.testing.assert_allclose(intake.audio.samples[800:15000], make.voice(1)[800:15000], atol=0.03)
    assert intake.audio.channels is None
    assert not intake.warnings


@pytest.mark.parametrize(
    ("container", "codec", "pictures"),
    [("ipod", "aac", 0), ("webm", "libopus", 0), ("mp4", "aac", 2)],
)
def test_compressed_audio_and_video_give_their_sound(container, codec, pictures, take, make):
    data = make.encoded(make.voice(2, 48_000), 48_000, container, codec, pictures=pictures)
    audio = take({"a": data}).audio
    assert audio.duration_s == pytest.approx(2, abs=0.05)
    assert audio.samples.std() == pytest.approx(make.voice(2).std(), rel=0.05)


def test_channels_are_kept_where_they_differ(take, make):
    left, right = make.voice(1), np.zeros(16_000)
    audio = take({"a.wav": make.sound(np.column_stack([left, right]))}).audio
    np.testing.assert_allclose(audio.channels, [left, right], atol=1e-4)


def test_opposed_channels_do_not_cancel(take, make):
    audio = take({"a.wav": make.sound(make.voice(1)[:, None] * [1, -1])}).audio
    np.testing.assert_allclose(audio.samples, make.voice(1), atol=1e-4)


def test_clipping_is_measured_but_loud_floats_are_not_clipped(take, make):
    loud = make.voice(1) * 6
    clipped = take({"a.wav": make.sound(loud.clip(-1, 1))})
    assert clipped.audio.clipped_share == pytest.approx(np.mean(np.abs(loud) >= 0.99), abs=0.001)
    assert "clipped" in clipped.warnings[0]
    floats = take({"a.wav": make.sound(loud, subtype="FLOAT")})
    assert (floats.audio.clipped_share, np.abs(floats.audio.samples).max()) == (0, 1)


def test_silence_is_noticed(load, make):
    session = load({"a.wav": make.sound(np.zeros(32_000))}, one_speaker=True)
    assert "silent" in session.warnings[0]
    assert not len(session.audio.spans)


@pytest.mark.parametrize("rate", [16_000, 44_100])
def test_a_scrubbed_span_is_left_out(rate, load, make):
    samples = make.voice(4, rate)
    samples[rate : 2 * rate] = 0
    session = load({"a.wav": make.sound(samples, rate)}, one_speaker=True)
    np.testing.assert_allclose(session.audio.spans, [[0, 1], [2, 4]], atol=0.03)
    assert "scrubbed" in session.warnings[0]


def test_a_cut_off_wav_is_read_as_far_as_it_goes(take, make):
    intake = take({"a.wav": make.sound(make.voice(2))[:32_044]})
    assert intake.audio.duration_s == 1
    assert "a.wav is cut short" in intake.warnings[0]


def test_unusable_audio_is_refused_with_its_cause(load, make):
    for cause, content in {
        "no sound": make.sound(np.zeros(0)),
        "not numbers": make.sound(np.full(100, np.nan), subtype="FLOAT"),
        "1,000 Hz": make.sound(np.zeros(100), 1_000),
        "cut short": make.encoded(make.voice(1), 16_000, "ipod", "aac")[:2000],
    }.items():
        with pytest.raises(InputError, match=rf"a\.wav .*{cause}"):
            load({"a.wav": content})


@pytest.mark.parametrize("kind", ["FLAC", "OGG"])
def test_audio_past_the_limit_is_refused(kind, load, make, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HOURS", 1 / 3600)
    with pytest.raises(InputError, match="past the limit"):
        load({"a": make.sound(make.voice(2), kind=kind)})


def test_a_playlist_cannot_open_another_file(take, make, tmp_path):
    other = tmp_path / "other.wav"
    other.write_bytes(make.sound(make.voice(1)))
    playlists = {
        "a.mp4": f"ffconcat version 1.0\nfile '{other}'\n",
        "b.mp3": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{other}\n#EXT-X-ENDLIST\n",
    }
    assert [note.status for note in take(playlists).files] == ["refused", "refused"]


SPANS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)).map(sorted), max_size=5)


@given(kept=SPANS, removed=SPANS)
def test_subtracting_spans_agrees_with_sets(kept, removed):
    def seconds(spans):
        return [second for start, end in spans for second in range(int(start), int(end))]

    result = subtract(as_spans(kept), as_spans(removed))
    assert seconds(result) == sorted(set(seconds(kept)) - set(seconds(removed)))


def test_overlapping_spans_merge_and_touching_ones_do_not():
    assert subtract(as_spans([(0, 2), (1, 3), (3, 4)]), as_spans([])).tolist() == [[0, 3], [3, 4]]


def loudest_hz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)


def test_lost_packets_do_not_shift_the_interviewer_into_the_participants_span(load):
    audio = load({name: (CASES / name).read_bytes() for name in ("call.webm", "call.vtt")}).audio
    assert audio.duration_s == pytest.approx(20, abs=0.05)
    np.testing.assert_allclose(audio.spans, [[10, 13]], atol=0.03)
    for start in (160_800, 184_000, 203_200):
        assert loudest_hz(audio.samples[start : start + 4000]) == pytest.approx(200, abs=4)


@pytest.mark.parametrize(
    ("name", "seconds"), [("rate_change.mp3", 8), ("dictaphone.wma", 4), ("phone.amr", 4)]
)
def test_recorders_own_formats(name, seconds, take):
    audio = take({"a": (CASES / name).read_bytes()}).audio
    assert audio.duration_s == pytest.approx(seconds, abs=0.25)


def test_joined_mp3s_keep_their_pitch_and_length(take, make):
    parts = [make.encoded(make.voice(2, rate), rate, "mp3", "mp3") for rate in (44_100, 16_000)]
    audio = take({"a.mp3": b"".join(parts)}).audio
    assert audio.duration_s == pytest.approx(4, abs=0.25)
    assert loudest_hz(audio.samples[40_000:56_000]) == pytest.approx(220, abs=2)


def test_a_tag_that_is_not_utf8_does_no_harm(take, make):
    tag = b"ID3\x03\0\0\0\0\0\x0fTIT2\0\0\0\x05\0\0\x03\xe9t\xe9\xff"
    data = make.encoded(make.voice(1), 16_000, "mp3", "mp3")
    assert take({"a.mp3": tag + data}).audio.duration_s == pytest.approx(1, abs=0.1)
