"""Loading heavy libraries ahead of an agent's first task, without keeping it from watching the board."""

import threading
import time

from pressroom_agents.models.gateway import Gateway
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.settings import Settings
from specs.names import ROLES

# Four agents that start together take turns to load the SDK, so that the planner has a core to itself.
# A task that comes sooner loads it at once.
TURN_SECONDS = 1.2


def warm_up(duty: Duty, gateway: Gateway, settings: Settings) -> None:
    def load() -> None:
        if settings.engine == "model":
            time.sleep(ROLES.index(duty.role) * TURN_SECONDS)
            gateway.warm()
        duty.warm()
        if settings.engine == "model":
            duty.warm_for_model()

    threading.Thread(target=load, daemon=True).start()
