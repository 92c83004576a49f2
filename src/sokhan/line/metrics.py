"""What one server reports to Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from sokhan.line.policy_registry import Serving

_SECONDS = (0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_SLOWER = (0.1, 0.2, 0.3, 0.5, 0.75, 1, 2, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = here = CollectorRegistry()
        ProcessCollector(registry=here)
        self.started = Counter("sokhan_calls_started", "Calls begun.", registry=here)
        self.ended = Counter("sokhan_calls_ended", "Calls ended, or settled after pending.", ["outcome"], registry=here)
        self.finished = Counter(
            "sokhan_tasks_finished", "Tasks ended, or settled after pending.", ["task", "outcome"], registry=here
        )
        self.turns = Histogram(
            "sokhan_turn_seconds", "Time to answer and store a turn.", buckets=_SECONDS, registry=here
        )
        self.not_understood = Counter("sokhan_turns_not_understood", "Turns that yielded no act.", registry=here)
        self.own_understanding = Counter(
            "sokhan_own_understanding", "Turns put to the task's own function.", ["outcome"], registry=here
        )
        self.refusals = Counter("sokhan_requests_refused", "Requests turned away.", ["status"], registry=here)
        self.open_calls = Gauge("sokhan_open_calls", "Calls in progress, on all servers.", registry=here)
        self.pending = Gauge("sokhan_pending_submissions", "Forms that the backend has not answered.", registry=here)
        self.policy = Gauge("sokhan_policy_version", "The best version so far, or the pinned one.", registry=here)
        self.trial = Gauge("sokhan_trial_share", "Of new calls, for a policy on trial.", ["task"], registry=here)
        self.doubting = Gauge("sokhan_verdicts_doubted", "1 while they are not believed.", ["task"], registry=here)
        self.rulings = Counter(
            "sokhan_policy_rulings", "Trials, promotions, withdrawals and alarms.", ["task", "kind"], registry=here
        )
        self.alarms = Counter("sokhan_learning_alarms", "Sudden changes.", ["task", "cause"], registry=here)
        self.spoken_calls = Gauge("sokhan_spoken_calls", "Calls whose audio this server carries.", registry=here)
        self.busy = Counter("sokhan_spoken_calls_refused", "Callers who were told that it is busy.", registry=here)
        self.recognition = Histogram(
            "sokhan_recognition_seconds", "Time to recognise speech, with its wait.", buckets=_SLOWER, registry=here
        )

    def show(self, serving: Serving) -> None:
        self.policy.set(serving.policy)
        for task in serving.policies:
            self.trial.labels(task).set(serving.trials[task].share if task in serving.trials else 0)
            self.doubting.labels(task).set(task in serving.doubting)
