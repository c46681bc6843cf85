"""A course that is open to a class: one link, and a viewer for each name."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path
from weakref import WeakSet

from ...live.course import CourseViewer
from ...live.joining import Farewell, Hello
from ...live.seating import typed_name
from ...live.viewer import Viewer
from ...locales import languages
from ...storage.store import Folder
from ...teaching.classroom.register import Member, Register, folder_of, read_register, write_register
from ...teaching.classroom.reports import name_key
from ...teaching.lesson import Course
from ...view.roll import Standing
from . import limits
from .addresses import Address
from .connection import Connection, TurnedAway
from .guest import Guest
from .learner import Learner
from .room import ServedRoom, new_token

_TICK = 15  # seconds; a learner becomes stuck by time alone

_open_classes: dict[Path, SharedCourse] = {}


def share_course(course: Course, group: str, address: Address | None = None) -> SharedCourse:
    """Opens a course to a class, or finds it open. One whose lessons were mended since is opened anew."""
    folder = folder_of(course, group)
    older = _open_classes.get(folder)
    if older and older.course == course:
        if address:
            older.move(address)
        return older
    room = SharedCourse(course, folder, address or (older.address if older else Address()))
    if older:
        older.close()
    _open_classes[folder] = room
    return room


class SharedCourse(ServedRoom):
    """`teachers` are the viewers that show the roll."""

    def __init__(self, course: Course, folder: Path, address: Address) -> None:
        self.course, self._folder, self._lock = course, folder, threading.RLock()
        self._register = read_register(Folder(folder)) or Register(new_token())
        self.teachers: WeakSet[Viewer] = WeakSet()
        self.learners = [self._learner(index, each) for index, each in enumerate(self._register.members)]
        self.link_changes = 0
        super().__init__(self._register.port)
        try:
            self.move(address)
        except OSError:
            self.close()
            raise
        self._tick()

    def tokens(self) -> Iterable[str]:
        return [self._register.token]

    def offered_tokens(self) -> dict[int | None, str]:
        return {None: self._register.token}

    def standings(self) -> list[Standing]:
        with self._lock:
            pairs = zip(self.learners, self._register.members, strict=True)
            return [learner.standing._replace(is_claimed=bool(member.key)) for learner, member in pairs]

    def watch(self, teacher: Viewer) -> None:
        with self._lock:
            self.teachers.add(teacher)

    def withdraw(self) -> None:
        self._register.token = new_token()
        self.loop.run(lambda: self._dismiss(self.learners, "withdrawn"))  # with any who came in meanwhile
        self._note_moved()

    def free(self, name: str) -> bool:
        with self._lock:
            index = self._index_of(name)
            if index is not None:
                self._register.members[index].key = ""
                self._keep()
        if index is not None:
            self.loop.run(partial(self._dismiss, [self.learners[index]], "name_needed"))
            self._tell_teachers()
        return index is not None

    def _receive_guest(self, connection: Connection, _token: str, hello: Hello) -> Guest[CourseViewer]:
        name, key = typed_name(hello.name), sha256(hello.key.encode()).hexdigest()
        if not name_key(name) or not hello.key:
            raise TurnedAway("name_needed")
        with self._lock:
            index = self._index_of(name)
            index = self._enrol(name) if index is None else index
            member = self._register.members[index]
            if not member.key:
                member.key = key
                self._keep()
            elif not compare_digest(member.key.encode(), key.encode()):
                raise TurnedAway("name_taken")
        guest = self.learners[index].as_guest(self.loop, hello.lang if hello.lang in languages() else "en")
        guest.welcome(connection, hello)
        return guest

    def _index_of(self, name: str) -> int | None:
        keys = [name_key(each.name) for each in self._register.members]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def _enrol(self, name: str) -> int:
        index = len(self.learners)
        if index >= limits.LEARNERS:
            raise TurnedAway("full")
        self._register.members.append(member := Member(name))
        self.learners = [*self.learners, self._learner(index, member)]
        return index

    def _learner(self, index: int, member: Member) -> Learner:
        return Learner(self.course, member.name, self._folder / str(index + 1), self._tell_teachers)

    def _keep(self) -> None:
        """A class that cannot be saved is still taught, and its teacher is warned."""
        with self._lock:
            self._register.port = self.address.port
            self.troubles.pop("unsaved", None)
            try:
                write_register(Folder(self._folder), self._register)
            except OSError as error:
                self.troubles["unsaved"] = {"error": error.strerror or error}

    def _tell_teachers(self) -> None:
        with self._lock:
            teachers = list(self.teachers)
        for teacher in teachers:
            teacher.note_change()

    def _tick(self) -> None:
        if self.is_open:
            self._tell_teachers()
            self.loop.later(_TICK, self._tick)

    def _dismiss(self, learners: list[Learner], farewell: Farewell) -> None:
        for learner in learners:
            if learner.guest:
                learner.guest.send_away(farewell)
                learner.work.keep_time()

    def _send_all_away(self) -> None:
        self._dismiss(self.learners, "closed")

    def _note_moved(self) -> None:
        self.link_changes += 1
        self._keep()
        self._tell_teachers()

    def _end(self) -> None:
        if _open_classes.get(self._folder) is self:
            del _open_classes[self._folder]
        self.loop.run(self._send_all_away)
        self._tell_teachers()
