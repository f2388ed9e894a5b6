"""Uses what the page of the pass's own record offers beside editing: small forms, and buttons that change a state."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from brow_use.aria.rows import data_groups, pieces
from brow_use.extract.forms import form_controls
from brow_use.extract.visible import visible_label
from brow_use.generate.tests.support import AFTER_LABEL
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import without_anchor
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.resource import Resource
from brow_use.model.trial import PageAction, Submission
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import Licence, OwnRecord, is_never_done
from brow_use.policy.verdict import Effect
from brow_use.policy.words import APPROVE, CLOSE_CASE, MARK
from brow_use.sandbox.fields import fields_on
from brow_use.sandbox.form import Form, TrialError, answer_to
from brow_use.sandbox.tab import SandboxTab
from brow_use.text.labels import is_short_label


@dataclass(frozen=True)
class Offer:
    """A control of a record's page that is worth trying."""

    control: Control
    kind: Literal["opener", "field", "button"]
    """It opens a form, is a field of one on the page itself, or changes the state."""


def offers_of(app_map: AppMap, resource: Resource) -> list[Offer]:
    screens = {screen.id: screen for screen in app_map.screens}
    if (page := screens.get(resource.screens.details or "")) is None or page.id == resource.screens.edit:
        return []
    # Another resource's create form has a trial of its own.
    tried = {key for one in app_map.resources for key in (one.screens.create, one.screens.edit, one.screens.list)}
    forms = {key for key, screen in screens.items() if key not in tried and _takes_a_text(form_controls(screen))}
    ways = {e.control_id for e in app_map.edges if e.source == page.id and e.target in forms and e.target != page.id}
    own = [c for c in page.controls if not (c.row or c.shared or c.role == "tab")]
    offers = [
        Offer(c, "opener") for c in own if c.id in ways and not (judge_control(c).effect or is_never_done(c.name))
    ]
    posted = [c for c in form_controls(page) if c.submits == "post" and not c.via]
    offers += [Offer(posted[0], "field")] if _takes_a_text(posted) else []
    return offers + [Offer(c, "button") for c in own if _changes_state(c) and not c.via]


def _takes_a_text(fields: list[Control]) -> bool:
    """A form that asks for an address or a password shares the record or gives access, and adds nothing to it."""
    is_personal = any(c.input_type == "email" or "password" in c.states for c in fields)
    return not is_personal and any(c.role == "textbox" for c in fields)


def _changes_state(control: Control) -> bool:
    """A button that copies, runs or publishes may do more than change its record, so only these verbs are tried."""
    is_meant = any(command.leads for command in commands_in(words_of(control.name), (MARK, APPROVE, CLOSE_CASE)))
    is_mild = judge_control(control).effect is not Effect.DESTROY and not is_never_done(control.name)
    return control.role == "button" and is_meant and is_mild and not control.popup


@dataclass
class RecordPage:
    """The page of `record`, which is open."""

    tab: SandboxTab
    record: OwnRecord
    host: str

    async def send_form(self, offer: Offer, screen: Screen, licence: Licence) -> PageAction:
        """`licence` is for the record that the form makes."""
        tab, page_url, name = self.tab, self.tab.page.url, licence.record.names[0]
        way = await tab.follow(screen, offer.control.id) if offer.kind == "opener" else []
        if not _takes_a_text([group[0] for group in fields_on(tab)]):
            raise TrialError("it opened no form for a text")
        form = Form(tab, licence, name, {}, changes_choices=True)
        await form.plan_new()
        sent = await form.send()
        label = visible_label(offer.control if way or sent.button is None else sent.button)
        await self._read_again(sent)
        given = {str(value.value) for value in sent.values if value.kind in ("choice", "number")}
        has_moved = without_anchor(tab.page.url) != without_anchor(page_url)
        facts = {
            k: text for k, text in self._facts().items() if text in given or (has_moved and text in self.record.names)
        }
        typed = [str(value.value) for value in sent.values if name in str(value.value) and value.kind == "text"]
        texts = [text for text in typed if self.shows(text)]
        if not texts:
            raise TrialError("the page did not then show what was typed")
        return PageAction(name=label, way=way, sent=sent, facts=await self._locatable(facts), texts=texts)

    async def change_state(self, button: Control | None = None) -> PageAction:
        """Clicks that button, or else the page's first that changes a state."""
        tab, before, url = self.tab, self._facts(), without_anchor(self.tab.page.url)
        buttons = (c for c in tab.controls if _changes_state(c) and not c.row and (not button or c.id == button.id))
        if (found := next(buttons, None)) is None:
            raise TrialError("a new record's page does not have it")
        licence = Licence("edit", self.record, self.host)
        with tab.licensed(licence):
            move = await tab.click(found)
        if not licence.sent or without_anchor(tab.page.url) != url:
            raise TrialError("it sent nothing about the record, or left its page")
        sent = Submission(screen_id=move.screen_id, button=found, answer=answer_to(tab, licence, None))
        await self._read_again(sent)
        changed = {k: text for k, text in self._facts().items() if before.get(k, text) != text and is_short_label(text)}
        if not (facts := await self._locatable(changed)):
            raise TrialError("no labelled text of the page changed")
        return PageAction(name=visible_label(found), sent=sent, facts=facts)

    def shows(self, text: str, *, outside_rows: bool = False) -> bool:
        tree = self.tab.page.tree
        in_rows = sum(text in piece for group in data_groups(tree) for row in group.rows for piece in pieces(row))
        return sum(text in piece for piece in pieces(tree)) > (in_rows if outside_rows else 0)

    async def _read_again(self, sent: Submission) -> None:
        """What a script draws after its write may not be what the app has kept."""
        if sent.answer.in_background and not sent.answer.reloads:
            await self.tab.open(self.tab.page.url)

    def _facts(self) -> dict[str, str]:
        """Returns the text after each label of the page."""
        names = {control.name for control in self.tab.page.controls}
        buttons = {control.name for control in self.tab.page.controls if control.role == "button"}
        pairs = pairwise(piece.strip() for piece in pieces(screen_root(self.tab.page.tree)))
        return {key: text for key, text in pairs if is_short_label(key) and key not in names and text not in buttons}

    async def _locatable(self, facts: dict[str, str]) -> dict[str, str]:
        """Keeps those that a test's `fact` finds."""
        page, kept = (await self.tab.actor()).tab.page, {}
        for key, text in facts.items():
            shown = (
                await page.get_by_text(key, exact=True).filter(visible=True).locator(AFTER_LABEL).all_text_contents()
            )
            if [" ".join(one.split()) for one in shown] == [text]:
                kept[key] = text
        return kept
