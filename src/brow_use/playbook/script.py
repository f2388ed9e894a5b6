"""Turns a playbook into a Python script that needs no brow-use."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from itertools import takewhile
from typing import Any

from brow_use.generate.code.printer import one_line
from brow_use.model.address import web_url
from brow_use.playbook import escapes, model
from brow_use.playbook.bundle import Bundle
from brow_use.playbook.checking import check, variables_needed
from brow_use.playbook.model import Auth, Playbook, PlaybookStep, all_steps
from brow_use.playbook.reading import PlaybookSource, complaint
from brow_use.playbook.selectors import is_by_position
from brow_use.playbook.template import Place, Slot, list_slot, only_slot, parse, slots_in
from brow_use.playbook.yaml_nodes import FlawError
from brow_use.results.page_scripts import list_scripts
from brow_use.results.request import MAX_PAGES
from brow_use.templating import templates
from brow_use.text.numbers import count_pattern, marked_count

_HISTORY = {"back": "page.go_back()", "forward": "page.go_forward()", "reload": "page.reload()"}


def strategy(playbook: Playbook) -> Auth:
    """Returns the playbook's `auth`, or else the lightest one that can carry out its steps with a login."""
    needs_page = any(not (_needs_no_page(s) or isinstance(s, model.SignInStep)) for s in all_steps(playbook.steps))
    return playbook.auth or ("browser" if needs_page else "browser-session")


def requirements(playbook: Playbook) -> list[str]:
    packages = {"none": ["httpx"], "browser-session": ["playwright", "httpx"], "browser": ["playwright"]}
    xlsx = any(isinstance(step, model.ExtractStep) and step.format == "xlsx" for step in all_steps(playbook.steps))
    return packages[strategy(playbook)] + ["openpyxl"] * xlsx


def script_of(source: PlaybookSource) -> str:
    """Returns the script's source. A variable that the playbook does not define must be given to the script."""
    playbook, auth, needed = source.playbook, strategy(source.playbook), variables_needed(source)
    check(source, {}, open_variables=needed, with_secrets=False)
    if flaws := [*_flaws(playbook, auth), *_stray_dialogs(playbook.steps)]:
        raise complaint(source.name, flaws, "No script was written.")
    printer = _Printer(playbook, auth)
    body = "\n".join(printer.steps(playbook.steps, 1))
    base = playbook.base_url or ""
    base = _text(base, "url") if "{" in base else repr(base and web_url(base))
    runtime = _runtime(playbook, auth)
    template = templates("playbook").get_template("script.py.j2")
    return template.render(
        summary=_remark(playbook.description or playbook.name or "A playbook").replace("\\", "/").replace('"', "'"),
        has_browser=auth != "none",
        runtime=Bundle(runtime),
        requirements=requirements(playbook),
        variables=repr(playbook.vars),
        needed=repr(needed),
        looped=repr(model.looped_outputs(playbook)),
        base=base,
        body=body,
        most_pages=MAX_PAGES,
        effects_script=_effects_script() if auth != "none" else "",
        page_scripts=_page_scripts() if "playbook.runtime.extract" in runtime else "",
    )


def _runtime(playbook: Playbook, auth: Auth) -> list[str]:
    """Names the modules that the steps call."""
    steps = list(all_steps(playbook.steps))
    actions = {step.action for step in steps}
    is_needed = {
        "playbook.runtime.steps": True,
        "playbook.escapes": True,
        "playbook.runtime.httpx_fetch": auth == "none" or (auth == "browser-session" and "fetch" in actions),
        "playbook.runtime.browser_fetch": auth == "browser" and "fetch" in actions,
        "playbook.runtime.pages": auth != "none",
        "playbook.runtime.confirming": auth != "none",
        "playbook.runtime.sign_in": "sign_in" in actions,
        "playbook.runtime.extract": "extract" in actions,
        "policy.patterns": any(isinstance(step, model.WaitStep) and step.url for step in steps),
    }
    return [module for module, needed in is_needed.items() if needed]


def _page_scripts() -> str:
    folder = files("brow_use.browser") / "js"
    needed = ("core", "names", "controls", "facts", "grids")
    return "".join((folder / f"{name}.js").read_text("utf-8") for name in needed) + list_scripts()


def _effects_script() -> str:
    """Returns the page scripts that watch an action, under a name that no other page script uses."""
    folder = files("brow_use.browser") / "js"
    text = "".join((folder / f"{name}.js").read_text("utf-8") for name in ("core", "activity", "effects"))
    return text.replace('Symbol.for("brow-use")', 'Symbol.for("brow-use-effects")')


def _is_pause(step: PlaybookStep) -> bool:
    return isinstance(step, model.WaitStep) and not (step.selector or step.url)


def _needs_no_page(step: PlaybookStep) -> bool:
    return _is_pause(step) or isinstance(step, model.FetchStep | model.ForEachStep)


def _flaws(playbook: Playbook, auth: Auth) -> Iterator[FlawError]:
    for step in all_steps(playbook.steps):
        is_get = isinstance(step, model.NavigateStep) and step.url not in _HISTORY
        if auth == "none" and not (_needs_no_page(step) or is_get):
            yield FlawError(
                step.line, f"`{step.action}` needs a browser, and `auth: none` has none. Use `auth: browser`"
            )
        elif auth == "none" and isinstance(step, model.FetchStep) and step.auth not in (None, "none"):
            yield FlawError(
                step.line, "this fetch wants cookies, and `auth: none` has none. Use `auth: browser-session`"
            )
        elif isinstance(step, model.ExtractStep) and step.details:
            yield FlawError(step.line, "a script cannot add `details`. Remove that, or use `brow-use replay`")


def _may_open_dialog(step: PlaybookStep) -> bool:
    return not (_needs_no_page(step) or isinstance(step, model.DialogStep | model.SwitchTabStep))


def _dialogs_after(steps: Sequence[PlaybookStep], position: int) -> list[model.DialogStep]:
    """Returns the dialog steps that follow a step with nothing but pauses between."""
    run = takewhile(lambda step: _is_pause(step) or isinstance(step, model.DialogStep), steps[position + 1 :])
    return [step for step in run if isinstance(step, model.DialogStep)]


def _stray_dialogs(steps: Sequence[PlaybookStep]) -> Iterator[FlawError]:
    has_opener = False
    for step in steps:
        if isinstance(step, model.ForEachStep):
            yield from _stray_dialogs(step.steps)
        if not isinstance(step, model.DialogStep):
            has_opener = has_opener if _is_pause(step) else _may_open_dialog(step)
        elif not has_opener:
            yield FlawError(
                step.line,
                "a script must know the answer before a dialog opens. "
                "Put `dialog` straight after the step that opens it, or use `brow-use replay`",
            )


def _remark(text: str) -> str:
    return one_line(text)[:300]


def _value(slot: Slot) -> str:
    if slot.is_secret:
        return f"secret({slot.name!r})"
    return f"part(v[{slot.name!r}], {', '.join(map(repr, slot.keys))})" if slot.keys else f"v[{slot.name!r}]"


def _text(text: str, place: Place = "text") -> str:
    """Returns a Python expression for the text. The playbook's words go into string literals, never into code."""
    pieces = parse(text, place)
    return " + ".join(repr(p) if isinstance(p, str) else f"{p.escape.__name__}({_value(p)})" for p in pieces) or "''"


def _data(data: Any, place: Place = "text") -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{_text(key, place)}: {_data(value, place)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(_data(item, place) for item in data) + "]"
    if not isinstance(data, str):
        return repr(data)
    slot = only_slot(data) if place == "text" else None
    return _value(slot) if slot else _text(data, place)


def _call(function: str, *arguments: str, **options: str | None) -> str:
    return f"{function}({', '.join([*arguments, *(f'{name}={code}' for name, code in options.items() if code)])})"


def _given(value: object) -> str | None:
    return repr(value) if value else None


def _element(step: model.ElementStep) -> str | None:
    """Returns the code that finds the element. Where the selector could match another record, it checks that too."""
    if not step.selector:
        return None
    found, was = f"find(page, {_text(step.selector, 'selector')}, {step.timeout})", step.was
    if was is None or slots_in(step.selector + was.name + was.row) or "internal:has=" in step.selector:
        return found
    if json.dumps(was.name, ensure_ascii=False) in step.selector and not is_by_position(step.selector):
        return found
    count = was.count or marked_count(was.name)
    url = "" if marked_count(was.name) else was.url
    name = was.name and count_pattern(was.name, count)
    return _call("recorded", found, name=_given(name), row=_given(was.row), url=_given(url))


class _Printer:
    def __init__(self, playbook: Playbook, auth: Auth) -> None:
        self._playbook, self._auth = playbook, auth

    def steps(self, steps: Sequence[PlaybookStep], depth: int) -> Iterator[str]:
        indent, stops = "    " * depth, None if self._playbook.stop_on_failure else "False"
        for position, step in enumerate(steps):
            opening = _call("step", repr(str(step)), stop_on_failure=stops)
            if step.note:
                yield f"{indent}# {_remark(step.note)}"
            if isinstance(step, model.ForEachStep):
                slot, name = list_slot(step.items) if isinstance(step.items, str) else None, f"items_{depth}"
                yield f"{indent}{name} = []"
                yield f"{indent}with {opening}:"
                yield f"{indent}    {name} = listed({_value(slot) if slot else _data(step.items)})"
                yield f"{indent}for v[{step.var!r}] in {name}:"
                yield from self.steps(step.steps, depth + 1)
            else:
                yield f"{indent}with {opening}:"
                yield from (f"{indent}    {line}" for line in self._with_dialogs(step, _dialogs_after(steps, position)))

    def _with_dialogs(self, step: PlaybookStep, dialogs: Sequence[model.DialogStep]) -> list[str]:
        """Returns the step's lines after the answers to its dialogs, since it does not return without them."""
        if isinstance(step, model.DialogStep):
            return [f"require_dialog(page, still_to_come={len(dialogs)})"]
        lines = self._confirmed(step, dialogs)
        if not (dialogs and _may_open_dialog(step)):
            return lines
        answers = (f"({each.accept}, {None if each.text is None else _text(each.text)})" for each in dialogs)
        return [f"answers[:] = [{', '.join(answers)}]", *lines]

    def _confirmed(self, step: PlaybookStep, dialogs: Sequence[model.DialogStep]) -> list[str]:
        """Wraps an action in the check of what follows it, which includes what follows the answers to its dialogs."""
        if self._auth == "none" or not isinstance(step, model.ActingStep) or isinstance(step, model.ExtractStep):
            return self._lines(step)
        then: dict[str, Any] = {}
        for each in (step, *dialogs):
            for name, value in asdict(each.then).items() if each.then else ():
                if value:
                    then[name] = then.get(name, []) + value if isinstance(value, list) else value
        check = _call("confirmed", "page", "base", then=_given(then), is_entry=_given(step.is_entry))
        return [f"with {check}:", *(f"    {line}" for line in self._lines(step))]

    def _lines(self, step: PlaybookStep) -> list[str]:
        match step:
            case model.FetchStep():
                return [self._kept(step, self._fetch(step))]
            case model.NavigateStep() if step.url in _HISTORY:
                return [_HISTORY[step.url], "settle(page)"]
            case model.NavigateStep():
                url = f"address(base, {_text(step.url, 'url')})"
                return [f"fetch({url})" if self._auth == "none" else f"go(page, {url}, {step.timeout})"]
            case model.SignInStep():
                return [f"sign_in(page, address(base, {_text(step.url, 'url')}), {_text(step.username)})"]
            case model.WaitStep() if _is_pause(step):
                return [f"pause({(step.ms or 0) / 1000})"]
            case model.WaitStep() | model.AssertStep():
                pattern = step.url if isinstance(step, model.WaitStep) else None
                selector = step.selector and _text(step.selector, "selector")
                lines = [f"wait(page, {selector}, {step.state!r}, {step.timeout})"] * bool(selector)
                if pattern:
                    is_there = f"lambda url: matches({_text(pattern)}, url)"
                    lines.append(f"page.wait_for_url({is_there}, timeout={step.timeout or 1})")
                return lines
            case model.SwitchTabStep():
                tabs = {
                    "new": "page.context.new_page()",
                    "first": "page.context.pages[0]",
                    "newest": "newest_tab(page)",
                }
                return [f"page = {tabs[step.to]}"]
        assert isinstance(step, model.ElementStep)
        return self._on_element(step, _element(step))

    def _on_element(self, step: PlaybookStep, element: str | None) -> list[str]:
        match step:
            case model.ClickStep():
                position = None if step.x is None or step.y is None else repr({"x": step.x, "y": step.y})
                button = _given(step.button != "left" and step.button)
                method = f"{element}.{'dblclick' if step.double else 'click'}"
                action = [_call(method, button=button, modifiers=_given(step.modifiers), position=position)]
            case model.FillStep():
                action = [f"{element}.fill({_text(step.value)})", *["page.keyboard.press('Enter')"] * step.submit]
            case model.SelectStep():
                action = [f"choose(page, {element}, [{', '.join(map(_text, step.value))}])"]
            case model.CheckStep():
                action = [f"{element}.set_checked({step.checked})"]
            case model.KeyStep():
                press = f"{element or 'page.keyboard'}.press({_text(step.key)})"
                action = [f"for _ in range({step.repeat}):", f"    {press}"] if step.repeat > 1 else [press]
            case model.HoverStep():
                action = [f"{element}.hover()"]
            case model.ScrollStep() if element and not (step.direction or step.pixels):
                action = [f"{element}.scroll_into_view_if_needed()"]
            case model.ScrollStep():
                way = step.direction or "down"
                far = 10**7 if way in ("top", "bottom") else step.pixels or 680
                far *= -1 if way in ("up", "left", "top") else 1
                wheel = f"page.mouse.wheel({far}, 0)" if way in ("left", "right") else f"page.mouse.wheel(0, {far})"
                action = [f"{element}.hover()"] * bool(element) + [wheel]
            case model.DragStep():
                onto = f"find(page, {_text(step.to, 'selector')}, {step.timeout})" if step.to else "None"
                action = [f"drag(page, {element}, {onto}, {step.dx}, {step.dy})"]
            case model.UploadStep():
                action = [f"upload(page, {element}, [{', '.join(map(_text, step.paths))}])"]
            case model.EvaluateStep():
                action = [self._kept(step, f"{element or 'page'}.evaluate({step.script!r}, v)")]
            case model.ExtractStep():
                columns = f"[{', '.join(map(_text, step.columns))}]"
                again = "." in step.number or step.append
                call = f"extract(page, {element}, {step.format!r}, {columns}, {step.max_pages}, append={again})"
                return [self._kept(step, call)]
        return [*action, "settle(page)"]

    def _fetch(self, step: model.FetchStep) -> str:
        if isinstance(step.body, dict | list):
            body = f"json.dumps({_data(step.body)})"
        else:
            body = "" if step.body is None else _text(escapes.as_text(step.body), "body")
        url = f"address(base, {_text(step.url, 'url')})"
        options = {
            "method": _given(step.method.upper() != "GET" and step.method.upper()),
            "headers": _data(step.headers, "header") if step.headers else None,
            "body": body,
            "expect": _given(step.expect_status),
        }
        has_cookies = (step.auth or self._auth) != "none"
        if self._auth == "browser":
            return _call("fetch_in_browser", "page", url, **options, cookies=None if has_cookies else "False")
        return _call("fetch", url, **options, cookies_for="page.context.cookies" if has_cookies else None)

    def _kept(self, step: model.FetchStep | model.EvaluateStep | model.ExtractStep, code: str) -> str:
        return f"keep(v, {step.output!r}, {code})" if step.output else code
