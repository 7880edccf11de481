"""What every agent runs on: the watch-claim-work-commit loop, settings, the gateway to models."""
