"""Opens the app at the start of a run, and signs in."""

from collections.abc import Callable
from dataclasses import dataclass

from brow_use.drive.login_evidence import has_no_login, looks_signed_out, offers_plain_sign_in, require_login
from brow_use.drive.providers import learning_provider
from brow_use.drive.sign_in import first_step, past_provider, sign_in, toward_login
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.worker import Visit, Worker
from brow_use.explore.worker_pool import WorkerPool
from brow_use.model.address import origin_of
from brow_use.model.errors import SignInError, UnreachableError
from brow_use.model.step import Blocked, PageState
from brow_use.policy.purpose import means_sign_in
from brow_use.record.recorder import Recorder


@dataclass
class Entrance:
    recorder: Recorder
    pool: WorkerPool
    login: LoginKeeper
    report: Callable[[str], None]
    commit: Callable[[Visit], None]
    """Is given each visit that the crawl is to start from."""
    max_steps: int
    asks_for_login: bool = False
    """Whether the run met a login form and had no user name to give."""
    is_walled: bool = False
    """Whether that form had a page of its own, as opposed to a corner of a public one."""

    async def enter(self, url: str, *, record: bool) -> None:
        """Opens the app and signs in. Without `record`, as in a resumed run, it leaves no step."""
        worker, username = self.pool.workers[0], self.login.username
        self.login.home_url, known_home = None, self.login.home_url
        async with self.recorder.group(f"Open {url}"):
            page, visit = await self._open(worker, url)
        if first_step(actor := await worker.tab.actor(), page):
            self.login.met(page)
            self.asks_for_login = username is None
            self.is_walled = self.asks_for_login and (page.url != url or means_sign_in(url))
            if username:
                if record:
                    self.recorder.add(visit.step, visit.picture, keep_picture=False)
                    self.report(f"{page.title or page.url}: signing in as {username}")
                async with self.recorder.group(f"Sign in as {username}"):
                    outcome = await worker.without_banner(await sign_in(actor, page, username))
                    login_step, visit = visit.step, await worker.visit(outcome, None)
                    visit.step.from_step_id = login_step.step_id
                    if outcome.page and looks_signed_out(outcome.page):
                        await self._confirm(worker, url, outcome.page)
        if visit.step.page and not self.asks_for_login:
            self.login.home_url = known_home or visit.step.page.url
        if record and len(self.recorder.screen_index.screens) < self.max_steps:
            self.commit(visit)
            # Signing in may end on a dashboard rather than at the URL that was asked for.
            if username and visit.step.page and page.url != url and visit.step.page.url != url:
                self.commit(await worker.visit(await worker.open(url), None))

    async def _open(self, worker: Worker, url: str) -> tuple[PageState, Visit]:
        """Goes to the app's first page or, given a user name, to its login form."""
        actor, username = await worker.tab.actor(), self.login.username
        is_stranger = bool(username) and await has_no_login(actor, url)
        with learning_provider(actor):
            outcome = await past_provider(actor, await worker.open(url))
        if outcome.page is None or outcome.downloads or outcome.notes:
            raise _no_page(url, outcome.blocked)
        self.pool.get_ready()
        if username:
            outcome = await toward_login(actor, outcome)
        if (page := outcome.page) is None:
            raise _no_page(url, outcome.blocked)
        if not (username and first_step(actor, page)):
            if (page.status or 200) >= 400:
                raise UnreachableError(
                    f"{url} answers with HTTP {page.status}. Check the URL, and that you may open it."
                )
            if username:
                require_login(actor, page, username, is_stranger=is_stranger)
        return page, await worker.visit(outcome, None)

    async def _confirm(self, worker: Worker, url: str, landing: PageState) -> None:
        """Opens the app again, since a page that says "Wrong password" need not have a form or an error status."""
        page, worker.tab.state = (await worker.tab.load(url, None)).page, None
        is_still_offered = page and offers_plain_sign_in(page) and offers_plain_sign_in(landing)
        if is_still_offered or (page and not means_sign_in(url) and self.login.is_asked_for_on(page)):
            raise SignInError(
                f"The sign-in as {self.login.username} did not hold: {url} still asks for it. "
                "Check the user name and BROW_USE_SECRET_PASSWORD."
            )


def _no_page(url: str, blocked: list[Blocked]) -> UnreachableError:
    if not blocked:
        return UnreachableError(f"{url} opens no page. Give the URL of one.")
    return UnreachableError(
        f"{url} opens no page: it leads to {blocked[0].url}, which {blocked[0].reason}. If that is its sign-in, run "
        f"`brow-use apps create {url} --set authOrigins={origin_of(blocked[0].url)}` (or `apps update`), and try again."
    )
