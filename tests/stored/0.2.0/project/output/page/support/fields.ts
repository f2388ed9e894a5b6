import type { ElementHandle, Locator, Page } from '@playwright/test';
import { SCRIPT } from './in-page';

export type FieldValue = string | number | boolean | string[];

type Step = {
  verb: 'click' | 'fill' | 'select' | 'type' | 'insert' | 'press';
  text: string;
  indexes: number[];
  position?: { x: number; y: number };
};
type Run = { next(): Promise<Step | null>; target: Element };

/** A field that shows no sign of being part of a widget. */
const PLAIN =
  ':is(textarea, input:not([type]), input:is([type=text], [type=email], [type=url], [type=search], ' +
  '[type=number])):not([role], [readonly], [hidden], [aria-hidden], [aria-haspopup], ' +
  '[aria-autocomplete], [autocomplete=off], [autocorrect=off], [style*=none], [role=combobox] *, ' +
  '[type=hidden] + *, :has(+ [type=hidden]))';

/**
 * Types, chooses, ticks, uploads or picks a date, as the field needs, and fails if the field does not keep the value.
 * A date is given as 2026-03-31. `openers` are the tabs or buttons that bring the field into view.
 */
export async function setField(field: Locator, value: FieldValue | undefined, ...openers: Locator[]): Promise<void> {
  if (value === undefined) return;
  await reveal(field.first(), openers);
  const kind = await field.first().evaluate((at, plain) => (at.matches(plain) ? 'plain' : at.getAttribute('type')), PLAIN);
  if (kind === 'file') return field.setInputFiles(value as string | string[]);
  if (kind === 'password') return field.fill(String(value));
  if (kind === 'plain' && !Array.isArray(value) && !/^\d{4}-\d\d-\d\d/.test(String(value))) {
    await field.fill(String(value));
    await field.blur();
    if ((await field.inputValue()) === String(value)) return;
  }
  await setWidget(field, value);
}

/** Clicks the openers that are needed for the target to show, so that an open menu is not closed again. */
export async function reveal(target: Locator, openers: Locator[]): Promise<void> {
  const opener = openers.at(-1);
  if (!opener || (await target.isVisible())) return;
  await openers[0].waitFor(); // The page may still be loading.
  if (await target.isVisible()) return;
  await reveal(opener, openers.slice(0, -1));
  await opener.click();
}

async function setWidget(field: Locator, value: FieldValue): Promise<void> {
  const elements = await field.elementHandles();
  const frame = (await elements[0].ownerFrame()) ?? field.page().mainFrame();
  if (!(await frame.evaluate('Symbol.for("brow-use.fields") in globalThis'))) await frame.evaluate(SCRIPT);
  const run = await frame.evaluateHandle(
    ([elements, value]): Run => Reflect.get(globalThis, Symbol.for('brow-use.fields')).setField(elements, value),
    [elements, value],
  );
  // A choice may load another page, and is then done.
  const unlessGone = (error: Error) => (/context was destroyed/.test(error.message) ? null : Promise.reject(error));
  for (;;) {
    const step = await run.evaluate((it) => it.next()).catch(unlessGone);
    if (!step) return;
    await perform(step, field.page(), () => run.evaluateHandle((it) => it.target));
  }
}

async function perform(step: Step, page: Page, target: () => Promise<ElementHandle>): Promise<unknown> {
  switch (step.verb) {
    case 'click':
      return (await target()).click({ position: step.position, force: !!step.position });
    case 'fill':
      return (await target()).fill(step.text);
    case 'select':
      // A styled select often hides the real one, which still takes the choice.
      return (await target()).selectOption(step.indexes.map((index) => ({ index })), { force: true });
    case 'type':
      return page.keyboard.type(step.text);
    case 'insert':
      return page.keyboard.insertText(step.text);
    case 'press':
      return page.keyboard.press(step.text);
  }
}
