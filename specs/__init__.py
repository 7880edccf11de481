"""What is on the board, and how its lights change. Nothing here does I/O."""
