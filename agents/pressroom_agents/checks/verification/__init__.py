"""The state of each quantity of a cited text. Nothing here judges what a sentence means."""
