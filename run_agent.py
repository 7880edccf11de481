"""Runs one agent: python run_agent.py planner|writer|visual|reviewer"""

from pressroom.local.agent_process import main

if __name__ == "__main__":
    main()
