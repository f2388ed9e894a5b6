"""The selectors of the support code, which TypeScript and Python share.

The class names of messages are those of browser/js/effects.js. A locator cannot ask for a colour, as that script does.
"""

from brow_use.text.sort_marks import SORT_MARKS


def _called(words: str) -> str:
    return ", ".join(f"[class*={word} i]" for word in words.split())


_LIVE = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]"
_NOTICE = "toast snackbar flash notice alert"
_ENTRY = "input:not([type=hidden], [type=checkbox]), select, textarea"
_FIELD = (
    'descendant::*[self::input[not(@type="hidden")] or self::select or self::textarea or '
    '@role="combobox" and not(.//input) or @role="checkbox" or @role="switch"][not(@aria-hidden="true")]'
)
_GROUP = 'self::fieldset or @role="radiogroup" or @role="group"'

OUTCOMES = {
    "ERROR": (
        "What is an error wherever it stands.",
        "[class*=error i]:not([class*=no-error i], [class*=boundary i]), [id*=error i], "
        '[class*=invalid i]:not([class*="invalid:"]), [data-status=error], [data-type=error]',
    ),
    "RED": (
        "What is an error in a message's box or in a form.",
        f"{_called('danger destructive negative critical text-red')}, [variant=danger]",
    ),
    "ALERT": ("What is an error in a form.", f"[role=alert]:not({_called('success info warn')})"),
    "GREEN": (
        "What is a confirmation in a message's box.",
        f"{_called('success positive')}, [class~=updated], [class^=ok-], [data-type=success], [variant=success]",
    ),
    "BOX": ("What may hold a message.", f"{_LIVE}, {_called(f'{_NOTICE} message notification callout')}"),
    "NOTICE": ("What is a message whatever its tone.", _called(_NOTICE)),
    "LIVE": ("What a screen reader announces.", _LIVE),
    "ASIDE": (
        "What is no message: a control, what holds fields, or a record's state in a table.",
        "a, a *, button, button *, [role=button], [role=combobox], label:not([id*=error]), input, select, option, "
        "textarea, :has(input:not([type=hidden]), select, textarea, [role=combobox], table, h1), "
        f":is(tr, [role=row]):not(:has({_ENTRY})) *",
    ),
    "NEAR": (
        "From a field: what describes it, what stands with it and no other field, and the group of its choices.",
        f"xpath=(id(@aria-describedby) | ancestor::*[position() < 8][ancestor::body][count({_FIELD}) < 2] | "
        f'self::*[@type="radio" or @type="checkbox"]/ancestor::*[{_GROUP}][1][not({_FIELD}'
        '[not(@type="radio" or @type="checkbox")])])/descendant-or-self::*',
    ),
    "INVALID": ("The field itself, if it is invalid.", ":scope:is([aria-invalid=true], :user-invalid)"),
}

PLAIN = (
    ":is(textarea, input:not([type]), input:is([type=text], [type=email], [type=url], [type=search], [type=number]))"
    ":not([role], [readonly], [hidden], [aria-hidden], [aria-haspopup], [aria-autocomplete], [autocomplete=off], "
    "[autocorrect=off], [style*=none], [role=combobox] *, [type=hidden] + *, :has(+ [type=hidden]))"
)
DATA_ROW = (
    'xpath=self::*[.//td or .//*[@role="cell" or @role="gridcell"]][not(parent::thead or parent::tfoot)]'
    '[not(.//*[@role="columnheader"])][count(*) > 1 or not(*/@colspan > 1)]'
)
HEADER = 'self::th[not(../td) or ancestor::thead] or self::td[ancestor::thead] or @role="columnheader"'
LABEL = f'normalize-space(translate(., "\xa0{SORT_MARKS}", " "))'
CELL = 'self::td or self::th or @role="cell" or @role="gridcell" or @role="rowheader" or @role="columnheader"'
CODE_FIELD = (
    "input:is([autocomplete=one-time-code], [name*=otp i], [id*=otp i], [name*=mfa i], [name=passcode], "
    '[name*="2fa" i], [name=code], [maxlength="1"], [inputmode=numeric][maxlength="6"])'
    ":not([type=checkbox], [type=submit])"
)
AFTER_TERM = "xpath=ancestor-or-self::dt/following-sibling::dd[1] | ancestor-or-self::th/following-sibling::td[1]"
