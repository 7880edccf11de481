"""The parts of the gateway. Only `agent.py` and `server.py` load the Agents SDK and the OpenAI client."""
