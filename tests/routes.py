"""Each way by which a reply of Claude's, with its request's context, reaches a program as calls."""

import json

import turnwire as tw

CLAUDE = "claude-sonnet-4-5"


def reply_of(*calls):
    choice = tw.Choice(tw.Message("assistant", [tw.Text("One moment."), *calls]), tw.Finish("tool_calls"))
    return tw.encode_response(tw.Response([choice], "msg_1", CLAUDE), "anthropic").data


def _calls(response):
    def arguments(call):
        return json.loads(call.arguments) if isinstance(call.arguments, str) and not call.freeform else call.arguments

    return [(call.name, call.namespace, arguments(call)) for call in response.message.tool_calls or ()]


def _events(body):
    return tw.StreamTranslator("anthropic", "anthropic").replay(body)


def decoded(body, context):
    return _calls(tw.decode_response(body, "anthropic", context=context))


def folded(body, context):
    return _calls(tw.fold_stream(_events(body), "anthropic", context=context))


def whole(body, context, target="openai-responses"):
    return _calls(tw.decode_response(tw.translate_response(body, "anthropic", target, context=context).data, target))


def streamed(body, context, target="openai-responses"):
    events = tw.StreamTranslator("anthropic", target, context=context).translate(_events(body))
    return _calls(tw.fold_stream(events, target))


def neutral_whole(body, context):
    return whole(body, context, "turnwire")


def neutral_streamed(body, context):
    return streamed(body, context, "turnwire")


ROUTES = [decoded, folded, whole, streamed, neutral_whole, neutral_streamed]
