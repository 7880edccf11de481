"""What code can prove about a text or a figure, for the reviewer and for `pressroom check`."""
