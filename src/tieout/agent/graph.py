"""The workflow's graph. The model chooses only inside `plan`.

plan ⇄ look
 ⇅ repair ⇄ propose
cite → query → write ⇄ tie_out
"""

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from tieout.agent.nodes import cite, look, plan, propose, query, tie_out, write
from tieout.agent.run import Run, State
from tieout.tracing import step

Graph = CompiledStateGraph[State, Run, State, State]


def compile_graph(checkpoints: BaseCheckpointSaver[str] | None) -> Graph:
    graph = StateGraph(State, context_schema=Run)
    for node in (plan, look, propose, cite, query, write, tie_out):
        graph.add_node(step("node", node.__name__)(node))
    for edge in ((START, "plan"), ("look", "plan"), ("write", "tie_out")):
        graph.add_edge(*edge)
    return graph.compile(checkpoints)
