"""Opens the app at the start of a run, and signs in."""

from collections.abc import Callable
from dataclasses import dataclass

from brow_use.drive import pointer
from brow_use.drive.sign_in import sign_in
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.worker import Visit
from brow_use.explore.worker_pool import WorkerPool
from brow_use.model.address import origin_of
from brow_use.model.errors import UnreachableError
from brow_use.model.step import Blocked
from brow_use.policy.login_forms import login_form, sign_in_link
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

    async def enter(self, url: str, *, record: bool) -> None:
        """Opens the app and signs in. Without `record`, as in a resumed run, it leaves no step."""
        worker, username = self.pool.workers[0], self.login.username
        async with self.recorder.group(f"Open {url}"):
            self.login.home_url, known_home = None, self.login.home_url
            outcome = await worker.open(url)
            if outcome.page is None or outcome.downloads or outcome.notes:
                raise _no_page(url, outcome.blocked)
            self.pool.get_ready()
            if username and not login_form(outcome.page) and (link := sign_in_link(outcome.page)):
                outcome = await pointer.click(await worker.tab.actor(), link.ref)
            page = outcome.page
            if page and (page.status or 200) >= 400 and not (username and login_form(page)):
                raise UnreachableError(
                    f"{url} answers with HTTP {page.status}. Check the URL, and that you may open it."
                )
            visit = await worker.visit(outcome, None)
        if page and login_form(page):
            self.login.login_url = page.url
            self.asks_for_login = username is None
            if username:
                if record:
                    self.recorder.add(visit.step, visit.picture, keep_picture=False)
                    self.report(f"{page.title or page.url}: signing in as {username}")
                async with self.recorder.group(f"Sign in as {username}"):
                    outcome = await worker.without_banner(await sign_in(await worker.tab.actor(), page, username))
                    login_step, visit = visit.step, await worker.visit(outcome, None)
                    visit.step.from_step_id = login_step.step_id
        if visit.step.page and not self.asks_for_login:
            self.login.home_url = known_home or visit.step.page.url
        if record and len(self.recorder.screen_index.screens) < self.max_steps:
            self.commit(visit)
            # Signing in may end on a dashboard rather than at the URL that was asked for.
            if username and visit.step.page and page and page.url != url and visit.step.page.url != url:
                self.commit(await worker.visit(await worker.open(url), None))


def _no_page(url: str, blocked: list[Blocked]) -> UnreachableError:
    if not blocked:
        return UnreachableError(f"{url} opens no page. Give the URL of one.")
    return UnreachableError(
        f"{url} opens no page: it leads to {blocked[0].url}, which {blocked[0].reason}. If that is its sign-in, run "
        f"`brow-use apps create {url} --set authOrigins={origin_of(blocked[0].url)}` (or `apps update`), and try again."
    )
