"""Starts a prompt or a playbook at set local times, each time in a chat of its own."""

import time
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta

from pydantic import ValidationError

from brow_use.model.errors import NotFoundError, RefusedError, UsageError
from brow_use.panel import library
from brow_use.panel.chat import Chat
from brow_use.panel.records import ChatMessage, ChatRecord, Json, Schedule, new_id
from brow_use.panel.store import ChatStore
from brow_use.workspace.files import explain
from brow_use.workspace.paths import Workspace


def next_time(schedule: Schedule, after: float) -> float:
    """Returns the next time at which a schedule is due.

    When the clocks change, a time that occurs twice counts once, and one that is skipped falls an hour later.
    """
    today = date.fromtimestamp(after)
    days = [day for day in (today + timedelta(n) for n in range(8)) if day.weekday() in schedule.days]
    moments = (datetime.fromisoformat(f"{day}T{clock}").timestamp() for day in days for clock in schedule.times)
    return min(moment for moment in moments if moment > after)


class Scheduler:
    def __init__(
        self,
        store: ChatStore,
        workspace: Workspace,
        chats: Mapping[str, Chat],
        add_chat: Callable[[ChatRecord], Chat],
        emit: Callable[[Json], None],
    ) -> None:
        self._store, self._workspace, self._chats, self._add_chat, self._emit = store, workspace, chats, add_chat, emit

    def all(self) -> list[Schedule]:
        return self._store.schedules()

    def shown(self) -> list[Json]:
        return [each.model_dump(mode="json") | {"heldBack": self._obstacle(each)} for each in self.all()]

    def playbooks(self) -> list[str]:
        return [path.name for path in self._workspace.playbooks()]

    def save(self, given: Json) -> None:
        try:
            schedule = Schedule.model_validate(given)
        except ValidationError as error:
            raise UsageError(f"The schedule cannot be saved: {explain(error)}. Times read like 07:30.") from None
        if bool(schedule.prompt.strip()) == bool(schedule.playbook):
            raise UsageError("A schedule runs a prompt or a playbook. Give one of the two.")
        if schedule.playbook:
            schedule.playbook = self._file_of(schedule.playbook.rpartition("/")[2])
            if schedule.enabled and schedule.playbook not in self.playbooks():
                raise NotFoundError(f"There is no playbook {schedule.playbook} in output/playbook. Write it first.")
        # With a shell, a scheduled chat could change the schedules and the skills.
        schedule.settings = schedule.settings.model_copy(update={"scope": "browser"})
        schedule.times, schedule.days = sorted(set(schedule.times)), sorted(set(schedule.days))
        schedule.due = next_time(schedule, time.time())
        schedule.last_chat = next((old.last_chat for old in self.all() if old.id == schedule.id), "")
        self._store.save_schedule(schedule)
        self.announce()

    def delete(self, schedule_id: str) -> None:
        self._store.delete_schedule(self._find(schedule_id).id)
        self.announce()

    def run_now(self, schedule_id: str) -> Chat:
        schedule = self._find(schedule_id)
        if obstacle := self._obstacle(schedule):
            raise RefusedError(obstacle)
        return self._start(schedule, time.time())

    def tick(self, moment: float) -> None:
        """Starts each due schedule once, however many times were missed, unless its last run is still open."""
        for schedule in self.all():
            if schedule.enabled and schedule.due <= moment:
                schedule.due = next_time(schedule, moment)
                if self._obstacle(schedule):
                    self._store.save_schedule(schedule)
                    self.announce()
                else:
                    self._start(schedule, moment)

    def announce(self) -> None:
        self._emit({"event": "schedules", "schedules": self.shown()})

    def _file_of(self, name: str) -> str:
        """Returns a playbook's file name. It may be given without its suffix, and need not exist yet."""
        files = [name] if name.endswith((".yaml", ".yml")) else [f"{name}.yaml", f"{name}.yml", name]
        return next((file for file in files if file in self.playbooks()), files[0])

    def _start(self, schedule: Schedule, moment: float) -> Chat:
        record = ChatRecord(
            id=new_id(),
            title=f"{schedule.name}, {datetime.fromtimestamp(moment):%d %b %H:%M}",
            settings=schedule.settings,
            schedule=schedule.id,
            unattended=schedule.unattended,
        )
        text = schedule.prompt or f"Replay {schedule.playbook}"
        with self._store.together():
            schedule.last_chat = record.id
            self._store.save_schedule(schedule)
            chat = self._add_chat(record)
            chat.send(ChatMessage(text=text, playbook=schedule.playbook, brief=library.brief_for(text)))
        self.announce()
        return chat

    def _obstacle(self, schedule: Schedule) -> str:
        chat = self._chats.get(schedule.last_chat)
        if chat and chat.is_busy:
            return "Its last run is still active. Open that chat, and answer or stop it."
        if chat and (unsure := self._store.messages(chat.record.id, "unconfirmed")):
            later = self._store.messages(chat.record.id, "sent")
            if not later or later[-1].position < unsure[-1].position:
                return "Its last run is unconfirmed. Open that chat, and retry or delete it."
        return ""

    def _find(self, schedule_id: str) -> Schedule:
        if found := next((schedule for schedule in self.all() if schedule.id == schedule_id), None):
            return found
        raise NotFoundError(f"There is no schedule {schedule_id!r}. List the schedules first.")
