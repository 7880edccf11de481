"""The kinds of slip that `proofread` finds."""
