"""Tables: finding them in a grid or in prose, reading their cells, and what can be worked out from them."""
