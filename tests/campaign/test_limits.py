"""Each limit of a campaign file is refused, and what lies just inside it opens."""

import base64
import io
import json
import struct
import tracemalloc
import zlib

import pytest
from PIL import Image

from airship_gui.campaign.files import json_text
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.json_text import MOST_VALUES, count_values
from airship_gui.campaign.files.picture_header import pixel_size
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.files.writer import written
from airship_gui.errors import Refusal
from airship_gui.values import MOST_BYTES
from tests.campaign.files import FORMAT_1, changed, full_tree, refusal_of

FOG = {"weather": {"kind": "fog"}, "runs": []}


def one_pixel(format, **options):
    Image.new("RGB", (1, 1)).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, metadata=b""):
    data = one_pixel("png")
    return "png", data[:8] + chunk(b"IHDR", struct.pack(">II", width, height) + data[24:29]) + metadata + data[33:]


def jpeg(width, height, padding=b""):
    # A photo's metadata comes first, and may hold a thumbnail with a size of its own.
    data = one_pixel("jpeg", exif=b"Exif\0\0" + one_pixel("jpeg").ljust(60_000, b"\0"))
    frame = data.rindex(b"\xff\xc0")
    return "jpeg", data[:frame] + padding + data[frame : frame + 5] + struct.pack(">HH", height, width) + data[
        frame + 9 :
    ]


def webp_lossy(width, height):
    data = one_pixel("webp")
    return "webp", data[:26] + struct.pack("<HH", width, height) + data[30:]


def webp_lossless(width, height):
    data = one_pixel("webp", lossless=True)
    return "webp", data[:21] + struct.pack("<I", width - 1 | height - 1 << 14) + data[25:]


def webp_extended(width, height):
    size = (width - 1).to_bytes(3, "little") + (height - 1).to_bytes(3, "little")
    body = b"WEBPVP8X" + struct.pack("<II", 10, 0) + size + webp_lossy(width, height)[1][12:]
    return "webp", b"RIFF" + struct.pack("<I", len(body)) + body


def with_picture(format, data):
    picture = full_tree()["map"]["picture"] | {"format": format, "base64": base64.b64encode(data).decode()}
    return changed("map.picture", picture)


@pytest.mark.parametrize("header", [png, jpeg, webp_lossy, webp_lossless, webp_extended])
def test_a_pictures_size_is_told_from_its_header(header):
    assert pixel_size(decode(with_picture(*header(15_000, 10_000))).map.picture) == (15_000, 10_000)
    message = refusal_of(with_picture(*header(15_000, 10_001)))
    assert message == "map.picture: it is 15,000 × 10,001 pixels, and the limit is 150 megapixels."


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="15000" height="10001px"', "15,000 × 10,001"),
        ('width="200in" height="508cm" viewBox="0 0 1 1"', "18,000 × 18,000"),
        ('viewBox="-5,-5,2e4,2e4"', "20,000 × 20,000"),
        ('width="50%" height="100%" viewBox="0 0 40000 30000"', "20,000 × 30,000"),
    ],
)
def test_an_svgs_size_is_told_from_its_outer_element(attributes, size):
    svg = f'<?xml version="1.0"?><!-- <svg width="1" height="1"> --><svg {attributes}>{"<g/>" * 50_000}</svg>'
    assert f"it is {size} pixels" in refusal_of(with_picture("svg", svg.encode()))


@pytest.mark.parametrize("attributes", ['width="8 PX" height="6pc" viewBox="0 0 9e5 9e5"', 'viewBox="0 0 inf x"', ""])
def test_an_svg_that_states_no_great_size_opens(attributes):
    assert decode(with_picture("svg", f"<svg {attributes}/>".encode())).map.picture.format == "svg"


@pytest.mark.parametrize(
    "metadata",
    [chunk(b"zTXt", b"XMP\0\0" + zlib.compress(bytes(3 << 20))), chunk(b"tEXt", b"a\0b")[:-4] + b"oops"],
    ids=["huge", "damaged"],
)
def test_a_pictures_metadata_does_not_stop_its_campaign_opening(metadata):
    assert pixel_size(decode(with_picture(*png(7, 5, metadata))).map.picture) == (7, 5)


def test_a_padded_header_is_searched_only_so_far():
    assert pixel_size(decode(with_picture(*jpeg(7, 5, bytes(1000)))).map.picture) == (7, 5)
    assert "not a picture in the JPEG format" in refusal_of(with_picture(*jpeg(7, 5, bytes(200_000))))


def test_a_picture_must_be_of_its_format():
    assert decode(with_picture("svg", b"\xef\xbb\xbf\n<svg/>")).map.picture.format == "svg"
    assert "not a picture in the SVG format" in refusal_of(with_picture("svg", png(20_000, 20_000)[1]))
    assert "not a picture in the JPEG format" in refusal_of(with_picture("jpeg", jpeg(5, 5)[1][:99]))


@pytest.mark.parametrize("text", ["iVBOR", "iVB=ORw0", "iVBé", "iVB\n", "iV=A", "===="])
def test_bad_base64_is_refused(text):
    assert "the picture is damaged" in refusal_of(changed("map.picture.base64", text))


def test_zones():
    assert len(decode(changed("zones", [FOG] * 10_000)).zones) == 10_000
    assert refusal_of(changed("zones", [FOG] * 10_001)) == "zones: there are 10,001, and the limit is 10,000."


def test_a_refused_file_never_has_its_zones_built():
    zones = [FOG | {"runs": [[row, 0, 3999] for row in range(2000)]}] * 20
    data = changed("ships.0.hull", -1, full_tree() | {"zones": zones})
    refusal_of(changed("ships.0.hull", -1))
    tracemalloc.start()
    try:
        assert refusal_of(data).startswith("ships[0].hull")
        # Built, each row would take over 800 bytes.
        assert tracemalloc.get_traced_memory()[1] < 400 * 20 * 2000
    finally:
        tracemalloc.stop()


def test_a_course():
    waypoints = [[6, 2], [1, 2]] * 1000 + [[6, 2]]
    assert decode(changed("ships.0.course.waypoints", waypoints)).ships[0].waypoints[-1] == (6, 2)
    message = refusal_of(changed("ships.0.course.waypoints", [*waypoints, [5, 2]]))
    assert message == "ships[0].course: it is 10,001 hexes long, and the limit is 10,000."


def test_dice():
    assert "1 to 100 dice" in refusal_of(changed("rules.house.lightning_damage", "999999999d6"))


def test_a_files_size(tmp_path):
    with (path := tmp_path / "big.airship").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(Refusal, match="over the limit of 256 MB"):
        load(path)


@pytest.mark.parametrize(
    ("start", "repeated", "times", "cause"),
    [
        (b'{"zones":', b"[", 100_000, "nested"),
        (b'{"zones":[', b"[],", MOST_VALUES // 2, "the limit is 8,000,000"),
        (b'{"format":', b"9", 100_000, "thousands of digits"),
    ],
)
def test_runaway_text(start, repeated, times, cause):
    assert cause in refusal_of(start + repeated * times + b"}")


def test_a_flood_of_faults_gives_one_message():
    assert refusal_of(changed("zones.0.runs", ["x"] * 200_000)) == "zones[0].runs[0]: should be a list in [ ], not “x”."
    assert "more than 1,000 keys" in refusal_of(changed("fog", dict.fromkeys(map(str, range(1001)))))


def test_punctuation_inside_text_is_not_counted():
    assert count_values(json.dumps({"a,": ['\\"[,', "\\", 3]}).encode()) == 5


def test_the_writer_stops_at_the_same_limit_as_the_reader(monkeypatch):
    campaign = load(FORMAT_1)
    data = encode(campaign)
    assert written(campaign).values == count_values(data)
    monkeypatch.setattr(json_text, "MOST_VALUES", count_values(data) - 1)
    assert "keys and values" in refusal_of(data)
    with pytest.raises(Refusal, match="keys and values"):
        encode(campaign)
