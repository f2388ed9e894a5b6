// Finds messages and errors by their ARIA roles and by the class names that apps and widget libraries give them.
// If your app marks them in another way, change these selectors: brow-use keeps a file that you have edited.
import type { Locator, Page } from '@playwright/test';

/** What is an error wherever it stands. */
const ERROR =
  '[class*=error i]:not([class*=no-error i], [class*=boundary i]), [id*=error i], [class*=invalid ' +
  'i]:not([class*="invalid:"]), [data-status=error], [data-type=error]';
/** What is an error in a message's box or in a form. */
const RED =
  '[class*=danger i], [class*=destructive i], [class*=negative i], [class*=critical i], ' +
  '[class*=text-red i], [variant=danger]';
/** What is an error in a form. */
const ALERT = '[role=alert]:not([class*=success i], [class*=info i], [class*=warn i])';
/** What is a confirmation in a message's box. */
const GREEN =
  '[class*=success i], [class*=positive i], [class~=updated], [class^=ok-], [data-type=success], ' +
  '[variant=success]';
/** What may hold a message. */
const BOX =
  '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], [class*=toast i], ' +
  '[class*=snackbar i], [class*=flash i], [class*=notice i], [class*=alert i], [class*=message i], ' +
  '[class*=notification i], [class*=callout i]';
/** What is a message whatever its tone. */
const NOTICE = '[class*=toast i], [class*=snackbar i], [class*=flash i], [class*=notice i], [class*=alert i]';
/** What a screen reader announces. */
const LIVE = '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]';
/** What is no message: a control, what holds fields, or a record's state in a table. */
const ASIDE =
  'a, a *, button, button *, [role=button], [role=combobox], label:not([id*=error]), input, select,' +
  ' option, textarea, :has(input:not([type=hidden]), select, textarea, [role=combobox], table, h1),' +
  ' :is(tr, [role=row]):not(:has(input:not([type=hidden], [type=checkbox]), select, textarea)) *';
/** From a field: what describes it, what stands with it and no other field, and the group of its choices. */
const NEAR =
  'xpath=(id(@aria-describedby) | ancestor::*[position() < ' +
  '8][ancestor::body][count(descendant::*[self::input[not(@type="hidden")] or self::select or ' +
  'self::textarea or @role="combobox" and not(.//input) or @role="checkbox" or ' +
  '@role="switch"][not(@aria-hidden="true")]) < 2] | self::*[@type="radio" or ' +
  '@type="checkbox"]/ancestor::*[self::fieldset or @role="radiogroup" or ' +
  '@role="group"][1][not(descendant::*[self::input[not(@type="hidden")] or self::select or ' +
  'self::textarea or @role="combobox" and not(.//input) or @role="checkbox" or ' +
  '@role="switch"][not(@aria-hidden="true")][not(@type="radio" or ' +
  '@type="checkbox")])])/descendant-or-self::*';
/** The field itself, if it is invalid. */
const INVALID = ':scope:is([aria-invalid=true], :user-invalid)';

const shown = (css: string) => `:is(${css}):not(${ASIDE}):visible`;
const worded = (locator: Locator) => locator.filter({ hasText: /[^\s*×!]/ });
const inBox = (css: string) => `:is(${css}):is(${BOX}, :is(${BOX}) > *, :is(${BOX}) > * > *)`;
const ERRORS = shown(`${ERROR}, ${inBox(RED)}, :is(form, dialog, [role=dialog]) :is(${RED}, ${ALERT})`);

/** The latest message that is no error. A confirmation comes before a standing notice. */
export function messageOn(page: Page): Locator {
  const [success, notice, live] = [inBox(GREEN), NOTICE, LIVE].map((css) =>
    worded(page.locator(`${shown(css)}:not(${shown(css)} *, ${ERRORS}, ${ERRORS} *)`)).filter({
      hasNot: worded(page.locator(ERRORS)),
    }),
  );
  const unless = (better: Locator) => page.locator('body').filter({ hasNot: better });
  return success.or(unless(success).locator(notice)).or(unless(success.or(notice)).locator(live)).last();
}

/** The first error that shows, such as the summary above a form. */
export function errorOn(page: Page): Locator {
  return worded(page.locator(ERRORS)).first();
}

/** The error that explains a field, or else the field itself while the browser or the app marks it invalid. */
export function errorOf(owner: { page: Page }, given: Locator | string): Locator {
  const { page } = owner;
  const field = typeof given === 'string' ? fieldOf(owner, given) : given;
  const named = page.locator('xpath=id(@aria-errormessage)').locator(':scope:visible');
  const near = page.locator(NEAR).locator(`:scope${shown(`${ERROR}, ${RED}, ${ALERT}`)}`);
  const error = worded(named.or(near));
  return field.first().locator(error.or(page.locator(INVALID).filter({ hasNot: error }))).first();
}

/** Finds a field by its key in `fill`, or else by its label. */
function fieldOf(owner: { page: Page }, name: string): Locator {
  const members = ['Input', 'Select', 'Combobox', 'Checkbox', 'Checkboxes', 'Radios', 'Switch', 'Slider', 'List'].map((kind) => Reflect.get(owner, name + kind));
  const label = new RegExp(`^\\W*${name.replace(/[^\p{L}\p{N} ]/gu, '.')}\\W*$`, 'i');
  return members.find(Boolean) ?? owner.page.getByLabel(label);
}
