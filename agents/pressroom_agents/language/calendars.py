"""Calendars other than the Western one."""

ROC_EPOCH = 1911
