"""A schedule that is set in a chat with the bot arrives there."""

from tests.feishu.helpers import answered
from tests.support.server import eventually


def test_a_schedule_set_in_a_chat_is_delivered_by_the_bot(feishu, bot_shop):
    ann = feishu.hire("ops")
    feishu.say(ann, "send me sales last week every Monday").shows("Shall I set it up?")
    feishu.say(ann, "yes").shows("is set up")
    service = bot_shop.service()
    operator = service.project.operator()
    [watch] = (each for each in service.watches.of(operator) if each.user == f"feishu:{ann}")
    service.watch_runs.run_now(watch.id, operator)
    [card] = eventually(lambda: [each for each in feishu.cards if each.chat == ann][2:])
    assert service.ask("sales last week", operator).text in answered(card).text
