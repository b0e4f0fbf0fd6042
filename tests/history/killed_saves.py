"""Save in one child after another, and kill each at a later call to the file system. Prints what each left behind."""

import itertools
import os
import signal
import sys

from turnwire import Message
from turnwire.history import Conversation


def die_at(moment):
    calls = itertools.count()

    def watch(frame, event, function):
        if event != "c_call":
            return
        touches_files = function.__module__ == "posix" or function.__name__ in ("open", "write", "flush")
        if touches_files and next(calls) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def main(path):
    old, new = (Conversation([Message.user(word * 10_000)]) for word in ("old", "new"))
    for moment in itertools.count():
        old.save(path)
        if (child := os.fork()) == 0:
            die_at(moment)
            new.save(path)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(status, ["old", "new"][[old, new].index(Conversation.load(path))], flush=True)
        if status >= 0:
            return


if __name__ == "__main__":
    main(sys.argv[1])
