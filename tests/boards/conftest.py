import pytest

from tieout.app.boards.views import Viewing


class Team:
    """A service, and the steps that its users take with boards."""

    def __init__(self, service):
        self.service, self.boards = service, service.boards
        self.ann, self.bo = service.project.caller("ann", "steward"), service.project.caller("bo", "east_sales")

    def board(self, *questions, title="Mine"):
        """Ann's, with each answer pinned. A tuple is a thread, whose last answer is pinned."""
        board = self.boards.create(title, self.ann)
        for messages in questions:
            thread = None
            for message in [messages] if isinstance(messages, str) else messages:
                answer = self.service.ask(message, self.ann, thread)
                thread = answer.thread_id
            self.service.board_views.pin(board.id, answer.trace_id, self.ann)
        return board.id

    def tiles(self, board_id, viewer=None, language="en", **controls):
        viewing = Viewing(controls=controls or None, language=language)
        return self.service.board_views.open(board_id, viewing, viewer or self.ann).tiles

    def rows(self, question, asker=None):
        return self.service.ask(question, asker or self.ann).report.rows


@pytest.fixture
def team(shop):
    return Team(shop.service())


@pytest.fixture
def team_with_model(shop, model):
    return Team(shop.service(model))
