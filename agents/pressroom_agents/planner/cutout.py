"""The automatic cut-out, for a photo with no mask and no transparency. It needs the `cutout` extra.

A model is laid out as onnx-community publishes them: `onnx/model.onnx` and `preprocessor_config.json`.
"""

import json
import textwrap
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import Image

from specs.errors import Blocked

DEFAULT_MODEL = "onnx-community/ormbg-ONNX"  # BiRefNet draws finer edges, in more memory than a small server has
_IMAGENET = {"image_mean": [0.485, 0.456, 0.406], "image_std": [0.229, 0.224, 0.225]}
# A model is unsure of whole patches, not only of edges. Left soft, they would show as ghosts of the old background.
_SURE = [min(255, max(0, (value - 96) * 4)) for value in range(256)]
_CLEARLY_NOT, _CLEARLY = 32, 224  # levels of a matte
_MOST_IN_DOUBT = 0.3  # of what may be the subject. A good outline leaves only its edge in doubt, about a tenth

_one_at_a_time = threading.Lock()  # a run takes a gigabyte or more


def installed() -> bool:
    return all(find_spec(package) for package in ("onnxruntime", "huggingface_hub"))


def cut_out(name: str, photo: Image.Image, model: str) -> Image.Image:
    """A mask at the photo's size, white on the subject. The model is let go afterwards, to give its memory back."""
    with _one_at_a_time:
        try:
            matte = _predict(photo, *_files(model))
        except Exception as error:  # onnxruntime's and the hub's errors share no narrower base
            cause = textwrap.shorten(str(error), 140, placeholder="…")
            raise Blocked(
                f"The cut-out model {model} could not be used ({cause}). Give the brief a `mask`, or set "
                "PRESSROOM_CUTOUT_MODEL to a folder or to another model on the hub.",
                "route",
            ) from error
    levels = matte.histogram()
    if sum(levels[_CLEARLY_NOT:_CLEARLY]) > _MOST_IN_DOUBT * sum(levels[_CLEARLY_NOT:]):
        raise Blocked(
            f"The cut-out model {model} cannot tell the subject of {name} from its background. "
            "Give the brief a `mask`, or set PRESSROOM_CUTOUT_MODEL to a stronger model.",
            "route",
        )
    return matte.resize(photo.size, Image.Resampling.BICUBIC).point(_SURE)


def _files(model: str) -> tuple[Path, dict[str, Any]]:
    folder = Path(model).expanduser()
    if folder.is_dir():
        weights = folder / "model.onnx"
        if not weights.exists():
            weights = folder / "onnx/model.onnx"
        config = folder / "preprocessor_config.json"
    else:
        from huggingface_hub import hf_hub_download

        config = Path(hf_hub_download(model, "preprocessor_config.json"))
        weights = Path(hf_hub_download(model, "onnx/model.onnx"))
    return weights, json.loads(config.read_bytes()) if config.exists() else {}


def _predict(photo: Image.Image, weights: Path, config: dict[str, Any]) -> Image.Image:
    import numpy as np
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    given = session.get_inputs()[0]
    height, width = (
        fixed if isinstance(fixed, int) else config.get("size", {}).get(side, 1024)
        for fixed, side in zip(given.shape[2:], ("height", "width"), strict=True)
    )
    pixels = np.asarray(photo.convert("RGB").resize((width, height), Image.Resampling.BILINEAR)) / 255
    if config.get("do_normalize", True):
        scale = _IMAGENET | config
        pixels = (pixels - scale["image_mean"]) / scale["image_std"]
    matte = session.run(None, {given.name: pixels.transpose(2, 0, 1)[None].astype(np.float32)})[0].squeeze()
    if matte.min() < -0.01 or matte.max() > 1.01:  # BiRefNet gives logits, others probabilities
        matte = (1 + np.tanh(matte / 2)) / 2
    return Image.fromarray((matte.clip(0, 1) * 255).round().astype(np.uint8))
