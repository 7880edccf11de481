"""The fastest peer: LangGraph's plan-then-sections pattern. It draws and checks nothing.

python -m benchmarks.langgraph_peer SOURCES OUT
"""

import asyncio
import operator
import sys
from pathlib import Path
from typing import Annotated, TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send
from pydantic import BaseModel


class Part(BaseModel):
    name: str
    description: str


class Parts(BaseModel):
    sections: list[Part]


class State(TypedDict, total=False):
    parts: list[Part]
    written: Annotated[list[str], operator.add]


async def main(sources, out):
    model = ChatOpenAI(model="simulated")
    documents = "\n\n".join(path.read_text() for path in sorted(sources.iterdir()))

    async def plan(_):
        asked = f"Plan an article of six sections on the ferry line.\n\n{documents}"
        return {"parts": (await model.with_structured_output(Parts).ainvoke(asked)).sections}

    async def write(part):
        reply = await model.ainvoke(f"Write 400 words on {part.name}: {part.description}\n\n{documents}")
        return {"written": [f"## {part.name}\n\n{reply.content}"]}

    graph = StateGraph(State).add_node(plan).add_node(write).add_edge(START, "plan").add_edge("write", END)
    graph.add_conditional_edges("plan", lambda state: [Send("write", part) for part in state["parts"]], ["write"])
    out.write_text("\n\n".join((await graph.compile().ainvoke({}))["written"]))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2])))
