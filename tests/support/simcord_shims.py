"""Everything that reaches into SimCord's internals, so that an upgrade breaks only this file."""

import simcord
from simcord import interactions
from simcord.backend import serializers

COMPONENT = 3


def install(monkeypatch, locales):
    """Stop idling between actions, and give users (by id) and servers (by id) the locales in `locales`."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    original = interactions.base_payload

    def base_payload(backend, **details):
        record, payload = original(backend, **details)
        payload["locale"] = locales.get(details["user_id"], "en-US")
        if details["guild_id"]:
            payload["guild_locale"] = locales.get(details["guild_id"], "en-US")
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", base_payload)


def raw_press(env, member, channel, message_id, custom_id):
    """A press that has not been sent yet. Unlike an actor's, it can arrive late, twice, or during another."""
    record, payload = interactions.base_payload(
        env.backend,
        type=COMPONENT,
        channel_id=channel.id,
        guild_id=member.guild.id,
        user_id=member.id,
        data={"custom_id": custom_id, "component_type": 2},
    )
    stored = env.backend.get_message(channel.id, message_id)
    payload["message"] = dict(serializers.message_payload(env.backend, stored))
    record.source_message_id = message_id
    return payload, simcord.InteractionResult(env, record)


async def send_at_once(env, *presses):
    for payload, _ in presses:
        env.backend.emit("INTERACTION_CREATE", payload)
    await env.settle()
    return [result for _, result in presses]


def unanswered(env):
    return [record for record in env.backend.interactions.values() if not record.responded]


def dispatch(env, event):
    with env._bot_scope():
        env.bot.dispatch(event)
