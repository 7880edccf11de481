"""Words, sentences, numerals, units and fixed wording, for each language."""
