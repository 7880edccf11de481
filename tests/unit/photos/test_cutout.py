import pytest
from PIL import Image

from pressroom_agents.planner.cutout import cut_out
from specs.errors import Blocked
from tests.support.matting import red_on_green, write_model
from tests.support.photos import SIZE, mask


@pytest.mark.parametrize("layout", [{}, {"logits": False}, {"shape": (1, 3, "height", "width")}])
def test_a_model_in_a_folder_finds_the_subject(tmp_path, layout):
    found = cut_out("a.png", red_on_green(), write_model(tmp_path / "model", **layout))
    assert found.size == SIZE
    assert (found.getpixel((48, 32)), found.getpixel((2, 2))) == (255, 0)
    assert found.getbbox() == pytest.approx(mask().getbbox(), abs=2)


def test_any_other_name_is_fetched_from_the_hub(tmp_path, monkeypatch):
    write_model(tmp_path / "hub/someone/matting")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda name, file: tmp_path / "hub" / name / file)
    assert cut_out("a.png", red_on_green(), "someone/matting").getpixel((48, 32)) == 255


def test_a_model_that_cannot_be_loaded_blocks_and_names_the_setting(tmp_path):
    (tmp_path / "model.onnx").write_text("not a model")
    with pytest.raises(Blocked, match="PRESSROOM_CUTOUT_MODEL") as stop:
        cut_out("a.png", red_on_green(), str(tmp_path))
    assert stop.value.layer == "route"


def test_a_model_that_is_in_doubt_about_much_of_the_subject_blocks(tmp_path):
    with pytest.raises(Blocked, match=r"cannot tell the subject of a\.png.*`mask`"):
        cut_out("a.png", Image.new("RGB", SIZE, "grey"), write_model(tmp_path / "model", logits=False))
