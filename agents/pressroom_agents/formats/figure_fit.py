"""How large a figure is printed."""

import io

from PIL import Image

from pressroom_agents.figures.canvas import PIXELS, SIZE, WIDTH
from pressroom_agents.formats.edition import Plate

# In points.
_LABEL = 9.5  # of a chart or a diagram, so that its title is no larger than a section's heading
_TALLEST_DRAWN, _TALLEST_PICTURE = 540, 350


def printed_size(plate: Plate, image: bytes, column: float) -> tuple[float, float]:
    """Its width and height in points. A picture fills the column, and every drawing has labels of one size."""
    across, down = Image.open(io.BytesIO(image)).size
    wanted = across * WIDTH / PIXELS * _LABEL / SIZE if plate.drawn else column
    tallest = _TALLEST_DRAWN if plate.drawn else _TALLEST_PICTURE
    width = min(wanted, column, tallest * across / down)
    return width, width * down / across
