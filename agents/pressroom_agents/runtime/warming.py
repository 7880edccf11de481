"""Loading heavy libraries ahead of an agent's first task, without keeping it from watching the board."""

import threading

from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.gateway import Gateway
from pressroom_agents.runtime.settings import Settings


def warm_up(duty: Duty, gateway: Gateway, settings: Settings) -> None:
    def load() -> None:
        if settings.engine == "model":
            gateway.warm()
        duty.warm()

    threading.Thread(target=load, daemon=True).start()
