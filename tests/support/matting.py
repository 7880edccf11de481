"""A real ONNX model, small enough to make on the spot: it takes whatever is red for the subject."""

import json

from onnx import TensorProto, helper, save
from PIL import Image

from tests.support.photos import SIZE, mask


def red_on_green():
    return Image.composite(Image.new("RGB", SIZE, "red"), Image.new("RGB", SIZE, "green"), mask())


def write_model(folder, *, logits=True, shape=(1, 3, 64, 64)):
    """With `logits` it is laid out like BiRefNet (normalised input, raw output), and otherwise like ormbg."""
    weights = helper.make_tensor("w", TensorProto.FLOAT, [1, 3, 1, 1], [4, 0, 0] if logits else [1, 0, 0])
    graph = helper.make_graph(
        [helper.make_node("Conv", ["pixels", "w"], ["matte"])],
        "redness",
        [helper.make_tensor_value_info("pixels", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info("matte", TensorProto.FLOAT, None)],
        [weights],
    )
    (folder / "onnx").mkdir(parents=True)
    save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]), folder / "onnx/model.onnx"
    )
    config = {"do_normalize": logits, "size": {"height": 48, "width": 48}}
    (folder / "preprocessor_config.json").write_text(json.dumps(config))
    return str(folder)
