"""Watch and hold the processes that tests start."""

import signal
import time
from contextlib import contextmanager, suppress

import psutil


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return found


def is_gone(process):
    """An orphan stays a zombie where no init process collects it."""
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Service:
    """A process that runs for the length of a block, and can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, **options):
        self._command, self._options = command, options

    def is_ready(self):
        return True

    def start(self):
        self.process = psutil.Popen(self._command, **self._options)
        eventually(lambda: self.check() or self.is_ready())

    def check(self):
        assert self.process.poll() is None, f"{self._command} has ended"

    def family(self):
        return [] if is_gone(self.process) else [self.process, *self.process.children()]

    def stop(self, how=None):
        if self.process.poll() is None:
            self.process.send_signal(how or self.stop_signal)
        return self.process.wait()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def frozen(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def server_on(home):
    """The embedded server that this process started on a home."""
    living = (child for child in psutil.Process().children() if not is_gone(child))
    [server] = (child for child in living if str(home) in child.cmdline())
    return server
