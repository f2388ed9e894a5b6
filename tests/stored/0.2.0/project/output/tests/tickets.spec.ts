import { expect } from '@playwright/test';
import { setField } from '../page/support/fields';
import { TicketsPage } from '../page/tickets-page';
import { test as base } from './fixtures';
import { fact, settled, skipBrowserChecks } from './support';

const test = base.extend<{ tickets: TicketsPage; unique: () => string }>({
  tickets: async ({ page }, use) => {
    await use(new TicketsPage(page));
  },
  unique: async ({ tickets, names }, use) => {
    await use(() => names.next('ticket'));
    for (const name of names.given) {
      await findTicket(tickets, name);
      if (await tickets.row(name).count()) await deleteTicket(tickets, name);
    }
  },
});

async function addTicket(tickets: TicketsPage, name: string): Promise<void> {
  await tickets.goto();
  const form = await tickets.add();
  await form.fill({ title: name });
  await form.save();
  await expect(form.saveButton).toBeHidden();
}

async function findTicket(tickets: TicketsPage, _name: string): Promise<void> {
  await tickets.goto();
  await settled(tickets.page);
}

async function deleteTicket(tickets: TicketsPage, name: string): Promise<void> {
  const details = await tickets.open(name);
  await details.delete();
  await expect(details.deleteButton).toBeHidden();
}

test('adds a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  await expect(tickets.row(name)).toHaveCount(1);
});

test('keeps each field of a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  const details = await tickets.open(name);
  const form = await details.edit();
  await expect(form.titleInput).toHaveValue(name);
});

test('edits a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  const details = await tickets.open(name);
  const form = await details.edit();
  const newName = unique();
  await form.fill({ title: newName });
  await form.save();
  await expect(form.saveButton).toBeHidden();
  await findTicket(tickets, newName);
  await expect(tickets.row(newName)).toHaveCount(1);
  await tickets.open(newName);
  await details.edit();
  await expect(form.titleInput).toHaveValue(newName);
  await findTicket(tickets, name);
  await expect(tickets.row(name)).toHaveCount(0);
});

test('deletes a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  await deleteTicket(tickets, name);
  await findTicket(tickets, name);
  await expect(tickets.row(name)).toHaveCount(0);
});

test('refuses a ticket with no values', async ({ tickets, mayWrite: _ }) => {
  await tickets.goto();
  const form = await tickets.add();
  await form.save();
  await settled(tickets.page);
  await expect(form.errorFor(form.titleInput)).toBeVisible();
});

test('refuses a ticket with no values on the server too', async ({ tickets, mayWrite: _ }) => {
  await tickets.goto();
  const form = await tickets.add();
  await skipBrowserChecks(form.saveButton);
  await form.save();
  await settled(tickets.page);
  await expect(form.error).toBeVisible();
});

test('deletes a ticket with the bulk action', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  await tickets.row(name).getByRole('checkbox').check();
  await setField(tickets.actionSelect, 'Delete selected tickets');
  const confirmation = await tickets.go();
  await confirmation.yes();
  await expect(confirmation.yesButton).toBeHidden();
  await findTicket(tickets, name);
  await expect(tickets.row(name)).toHaveCount(0);
});

test('uses Add comment on a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  const note = unique();
  const details = await tickets.open(name);
  await details.fill({ comment: note });
  await details.addComment();
  await settled(tickets.page);
  await expect(tickets.page.getByText(note).filter({ visible: true }).first()).toBeVisible();
});

test('uses Mark as done on a ticket', async ({ tickets, unique }) => {
  const name = unique();
  await addTicket(tickets, name);
  await findTicket(tickets, name);
  const details = await tickets.open(name);
  await details.markAsDone();
  await settled(tickets.page);
  await expect(fact(tickets.page, 'State')).toHaveText('Done');
});
